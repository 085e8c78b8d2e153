/** Makes the CRDT hold some merged lines, leaving in place all that is right already. */

import { equalityDeep } from "lib0/function";
import * as Y from "yjs";
import type { Attributes } from "../declaration";
import { longestIncreasing } from "./increasing";
import type { MergedLine } from "./merged";
import { present } from "./states";
import { charactersOf, holdsPlainText, paragraphIn, type Shell, type Token } from "./tokens";

interface WantedNode {
  shell: Shell;
  /** Null for a node whose content stays as it is. */
  children: Wanted[] | null;
}

/** A node, or the characters of one text. */
type Wanted = WantedNode | Token[];
type Child = Y.XmlElement | Y.XmlText;

/**
 * All steps are planned before the first is taken, since one may delete what a later one copies.
 */
type Step = () => void;

/** Makes the CRDT hold the merged lines. Call it inside a transaction. */
export function writeLines(fragment: Y.XmlFragment, lines: MergedLine[]): void {
  const wanted = lines.length > 0 ? nested(lines) : [{ shell: paragraphIn(null), children: [] }];
  for (const step of planChildren(fragment, wanted)) step();
}

/** Lines that follow each other in the same container share one node for it. */
function nested(lines: MergedLine[]): Wanted[] {
  const blocks: Wanted[] = [];
  const childrenOf = (container: Shell | null): Wanted[] => {
    if (!container) return blocks;
    const siblings = childrenOf(container.parent);
    const last = siblings.at(-1) as WantedNode | undefined;
    if (last?.shell === container) return last.children as Wanted[];
    const children: Wanted[] = [];
    siblings.push({ shell: container, children });
    return children;
  };
  for (const { kind, shell, content } of lines) {
    const children = kind === "untouched" ? null : inlines(content, holdsPlainText(shell.name));
    childrenOf(shell.parent).push({ shell, children });
  }
  return blocks;
}

function inlines(content: Token[], isPlain: boolean): Wanted[] {
  const children: Wanted[] = [];
  for (const token of content) {
    const last = children.at(-1);
    const character = isPlain ? { ...token, marks: anchorsAmong(token.marks) } : token;
    if (token.shell) children.push({ shell: token.shell, children: [] });
    else if (Array.isArray(last)) last.push(character);
    else children.push([character]);
  }
  return children;
}

const anchorsAmong = (marks: Attributes) =>
  Object.fromEntries(Object.entries(marks).filter(([name]) => name.startsWith("anchor")));

function planChildren(parent: Y.XmlFragment, wanted: Wanted[]): Step[] {
  const children = parent.toArray() as Child[];
  // An empty text is kept, so that two people who start typing there at once share it.
  if (wanted.length === 0 && children[0] instanceof Y.XmlText) return planChildren(parent, [[]]);
  const places = placesAmong(children, wanted);
  const kept = longestIncreasing(places);
  let done = 0;

  function deleteUpTo(place: number, index: number): Step[] {
    const count = place - done;
    done = place + 1;
    return count > 0 ? [() => parent.delete(index, count)] : [];
  }

  const steps = wanted.flatMap((each, index) => {
    const place = places[index] as number;
    if (kept.has(index))
      return [...deleteUpTo(place, index), ...plan(children[place] as Child, each)];
    const child = made(each);
    return () => parent.insert(index, [child]);
  });
  return [...steps, ...deleteUpTo(children.length, wanted.length)];
}

/** Gives, for each wanted child, the index of the present child that it is, or -1. */
function placesAmong(children: Child[], wanted: Wanted[]): number[] {
  const places = new Map<Y.XmlElement | string, number>();
  for (const [index, child] of children.entries()) {
    if (child instanceof Y.XmlElement) places.set(child, index);
    else for (const { id } of charactersOf(child, present)) places.set(id, index);
  }
  return wanted.map((each, index) => {
    const keys = Array.isArray(each)
      ? each.flatMap(({ copies }) => copies)
      : each.shell.elements.filter(({ nodeName }) => nodeName === each.shell.name);
    const key = keys.find((candidate) => places.has(candidate));
    if (key) return places.get(key) as number;
    return Array.isArray(each) && children[index] instanceof Y.XmlText ? index : -1;
  });
}

function made(wanted: Wanted): Child {
  if (Array.isArray(wanted)) {
    const text = new Y.XmlText();
    text.applyDelta(deltaBetween([], wanted));
    return text;
  }
  const { shell, children } = wanted;
  if (!children) return (shell.elements[0] as Y.XmlElement).clone();
  const element = new Y.XmlElement(shell.name);
  for (const name in shell.attrs) element.setAttribute(name, shell.attrs[name] as string);
  element.insert(0, children.map(made));
  return element;
}

function plan(child: Child, wanted: Wanted): Step[] {
  if (child instanceof Y.XmlText) {
    const delta = deltaBetween(charactersOf(child, present), wanted as Token[]);
    const isIdle = delta.every(({ retain, attributes }) => retain && !attributes);
    return isIdle ? [] : [() => child.applyDelta(delta)];
  }
  const { shell, children } = wanted as WantedNode;
  const steps = children ? planChildren(child, children) : [];
  const attrs = child.getAttributes();
  for (const name in { ...attrs, ...shell.attrs }) {
    const value = shell.attrs[name] as string | undefined;
    if (value === undefined) steps.push(() => child.removeAttribute(name));
    else if (!equalityDeep(value, attrs[name])) steps.push(() => child.setAttribute(name, value));
  }
  return steps;
}

interface DeltaStep {
  insert?: string;
  retain?: number;
  delete?: number;
  attributes?: Attributes;
}

function deltaBetween(old: Token[], wanted: Token[]): DeltaStep[] {
  const indexes = new Map(old.map(({ id }, index) => [id, index]));
  const places = wanted.map(({ copies }) =>
    Math.max(-1, ...copies.map((id) => indexes.get(id) ?? -1)),
  );
  const kept = longestIncreasing(places);
  const delta: DeltaStep[] = [];
  let done = 0;

  function add(step: DeltaStep): void {
    const last = delta.at(-1);
    const isAlike = last && equalityDeep(last.attributes, step.attributes);
    if (isAlike && last.insert && step.insert) last.insert += step.insert;
    else if (isAlike && last.retain && step.retain) last.retain += step.retain;
    else delta.push(step);
  }

  function deleteUpTo(place: number): void {
    const length = old.slice(done, place).reduce((sum, { text }) => sum + text.length, 0);
    if (length > 0) add({ delete: length });
    done = place + 1;
  }

  for (const [index, { text, marks }] of wanted.entries()) {
    if (kept.has(index)) {
      const place = places[index] as number;
      deleteUpTo(place);
      add({ retain: text.length, attributes: changedMarks((old[place] as Token).marks, marks) });
    } else {
      add({ insert: text, attributes: { ...marks } });
    }
  }
  deleteUpTo(old.length);
  return delta;
}

/** Gives the marks to set, with null for each that goes, or undefined if none changes. */
function changedMarks(old: Attributes, wanted: Attributes): Attributes | undefined {
  const changes = Object.keys({ ...old, ...wanted })
    .filter((name) => !equalityDeep(old[name], wanted[name]))
    .map((name) => [name, wanted[name] ?? null]);
  return changes.length > 0 ? Object.fromEntries(changes) : undefined;
}
