/** Blocks as a flat run with one token for each position, and back. */

import { Fragment, Mark, type Node } from "@tiptap/pm/model";
import { isAnchor } from "../../core/schema/types";

export interface Token {
  kind: "letter" | "leaf" | "start" | "end";
  /** The letter, or else the node's type and attributes. All ends have the same. */
  key: string;
  node: Node;
}

const known = new WeakMap<Node, Token[]>();

function read(node: Node): Token[] {
  if (node.text) return node.text.split("").map((key) => ({ kind: "letter", key, node }));
  const key = `<${node.type.name} ${JSON.stringify(node.attrs)}`;
  if (node.isLeaf) return [{ kind: "leaf", key, node }];
  const inner = node.children.flatMap(read);
  return [{ kind: "start", key, node }, ...inner, { kind: "end", key: "</", node }];
}

export const tokensOf = (blocks: readonly Node[]): Token[] =>
  blocks.flatMap((block) => {
    if (!known.has(block)) known.set(block, read(block));
    return known.get(block) as Token[];
  });

/** Gives a node's formatting. A comment's anchor is no formatting. */
export const formatting = ({ marks }: Node) => marks.filter((mark) => !isAnchor(mark));

export const isRestyled = (one: Token, other: Token) =>
  one.node.marks !== other.node.marks &&
  !Mark.sameSet(formatting(one.node), formatting(other.node));

export const isWordy = (token: Token | undefined) =>
  token?.kind === "letter" && /[\p{L}\p{M}\p{N}\ud800-\udfff]/u.test(token.key);

export const nodeOf = ({ kind, key, node }: Token): Node =>
  kind === "letter" ? node.type.schema.text(key, node.marks) : node;

/** Builds blocks from tokens, or gives null if they make none that `parent` can hold. */
export function blocksOf(tokens: Token[], parent: Node): readonly Node[] | null {
  const top = { node: parent, children: [] as Node[] };
  const open = [top];
  for (const token of tokens) {
    if (token.kind === "start") open.push({ node: token.node, children: [] });
    else if (token.kind !== "end") open.at(-1)?.children.push(nodeOf(token));
    else {
      const { node, children } = open.pop() as typeof top;
      const content = Fragment.fromArray(children);
      if (open.length === 0 || !node.type.validContent(content)) return null;
      open.at(-1)?.children.push(node.copy(content));
    }
  }
  const fits = tokens.length === 0 || parent.type.validContent(Fragment.fromArray(top.children));
  return open.length === 1 && fits ? top.children : null;
}
