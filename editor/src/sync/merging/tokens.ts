/**
 * A document as one flat run of tokens: a token for the start of each line, then one for each of
 * its characters. A line is a block that holds no other block. A split is then one more token, a
 * join one fewer, and a heading or a list only a property of a line.
 */

import * as Y from "yjs";
import { type Attributes, declaration, type NodeName } from "../declaration";
import type { State } from "./states";

/** A node without its content. */
export interface Shell {
  id: string;
  name: string;
  attrs: Attributes;
  parent: Shell | null;
  /** The elements of the CRDT that stand, or stood, for this node. */
  elements: Y.XmlElement[];
}

export interface Token {
  id: string;
  /**
   * A `textblock` is followed by its `character` and `inline` tokens. A `leaf` is a block with
   * nothing inside. An `untouched` block is the same in all the states that are compared, so it is
   * not read.
   */
  kind: "textblock" | "leaf" | "untouched" | "character" | "inline";
  /** Equal for two tokens that read the same, whatever their marks. */
  text: string;
  shell: Shell | null;
  /** By their names in the CRDT. */
  marks: Attributes;
  /** The ids in the CRDT that stand, or stood, for this token. */
  copies: string[];
}

export const LINE_START = "\n\n";
const NO_MARKS: Attributes = {};

export const idOf = (client: number, clock: number) => `${client}:${clock}`;
export const partsOf = (id: string) => id.split(":").map(Number) as [client: number, clock: number];
/** Reads an attribute as text. A peer can put any value in an attribute that should be a text. */
export const asText = (value: unknown) => (typeof value === "string" ? value : "");
export const isLine = ({ kind }: Token) => kind !== "character" && kind !== "inline";

const contentOf = (name: string) => declaration.nodes[name as NodeName]?.content;
export const holdsPlainText = (name: string) => contentOf(name) === "text*";
export const isTextblock = (name: string) => holdsPlainText(name) || contentOf(name) === "inline*";

export function paragraphIn(parent: Shell | null): Shell {
  return { id: "", name: "paragraph", attrs: {}, parent, elements: [] };
}

export function newParagraph(): Token {
  const shell = paragraphIn(null);
  return { id: "", kind: "textblock", text: LINE_START, shell, marks: NO_MARKS, copies: [] };
}

/** Nodes of one family hold the same things, so one can become another. */
export function familyOf(name: string): string {
  const { group, content } = declaration.nodes[name as NodeName];
  return `${group} ${content}`;
}

/**
 * Gives the tokens of the document in one state. Only the nodes among `touched` are looked into.
 */
export function readTokens(fragment: Y.XmlFragment, state: State, touched: Set<Y.Item>): Token[] {
  const tokens: Token[] = [];

  function add(kind: Token["kind"], text: string, shell: Shell): void {
    tokens.push({ id: shell.id, kind, text, shell, marks: NO_MARKS, copies: [shell.id] });
  }

  function readBlock(element: Y.XmlElement, parent: Shell | null): void {
    const shell = shellOf(element, parent, state);
    const children = childrenOf(element, state);
    if (!touched.has(element._item as Y.Item)) {
      add("untouched", shell.id, shell);
    } else if (isTextblock(shell.name)) {
      add("textblock", LINE_START, shell);
      for (const child of children) readInline(child);
    } else if (children.length === 0) {
      add("leaf", spelling(shell), shell);
    } else {
      for (const child of children) readBlock(child as Y.XmlElement, shell);
    }
  }

  function readInline(child: Y.XmlElement | Y.XmlText): void {
    if (child instanceof Y.XmlText) {
      for (const character of charactersOf(child, state)) tokens.push(character);
    } else {
      const shell = shellOf(child, null, state);
      add("inline", spelling(shell), shell);
    }
  }

  for (const block of childrenOf(fragment, state)) readBlock(block as Y.XmlElement, null);
  return tokens;
}

export function charactersOf(text: Y.XmlText, state: State): Token[] {
  const characters: Token[] = [];
  let marks = NO_MARKS;
  for (let item = text._start; item; item = item.right) {
    const { content, id } = item;
    if (content instanceof Y.ContentFormat && state(item, id.clock)) {
      marks = { ...marks, [content.key]: content.value };
      if (content.value === null) delete marks[content.key];
    } else if (content instanceof Y.ContentString) {
      let clock = id.clock;
      for (const text of content.str) {
        if (state(item, clock)) {
          const own = idOf(id.client, clock);
          characters.push({ id: own, kind: "character", text, shell: null, marks, copies: [own] });
        }
        clock += text.length;
      }
    }
  }
  return characters;
}

function childrenOf(parent: Y.XmlFragment, state: State): (Y.XmlElement | Y.XmlText)[] {
  const children = [];
  for (let item = parent._start; item; item = item.right) {
    const { content, id } = item;
    if (content instanceof Y.ContentType && state(item, id.clock)) children.push(content.type);
  }
  return children as (Y.XmlElement | Y.XmlText)[];
}

function shellOf(element: Y.XmlElement, parent: Shell | null, state: State): Shell {
  const { client, clock } = (element._item as Y.Item).id;
  const attrs: Attributes = {};
  for (const [name, latest] of element._map) {
    const value = valueIn(state, latest);
    if (value !== undefined) attrs[name] = value;
  }
  return { id: idOf(client, clock), name: element.nodeName, attrs, parent, elements: [element] };
}

/**
 * Gives an attribute's value in one state. An attribute's earlier values stand to the left of its
 * latest one.
 */
function valueIn(state: State, latest: Y.Item): unknown {
  for (let item: Y.Item | null = latest; item; item = item.left) {
    for (let offset = item.length - 1; offset >= 0; offset--) {
      if (state(item, item.id.clock + offset)) return item.content.getContent()[offset];
    }
  }
  return undefined;
}

const spelling = ({ name, attrs }: Shell) =>
  JSON.stringify([
    name,
    Object.keys(attrs)
      .sort()
      .map((key) => [key, attrs[key]]),
  ]);
