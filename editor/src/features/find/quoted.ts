/** Finding the words that a search result or a citation quotes. */

import type { Node } from "@tiptap/pm/model";
import type { Span } from "../../core/editing/changeMap";
import { isA } from "../../core/schema/types";

/** A piece of text or a formula, with the offset of its `bare` form in that of the document. */
interface Leaf {
  node: Node;
  pos: number;
  offset: number;
}

const KEPT = /[^\s|]/g;
const IN_WORD = /[\p{L}\p{N}\p{M}]/u;

/** Gives the text without its spaces, nor the bars that a quote may put between cells. */
export const bare = (text: string) => text.replace(/[\s|]/g, "");

function leavesOf(doc: Node): { leaves: Leaf[]; text: string } {
  const leaves: Leaf[] = [];
  let text = "";
  doc.descendants((node, pos) => {
    const own = bare(node.text ?? node.attrs.latex ?? "");
    if (own) leaves.push({ node, pos, offset: text.length });
    text += own;
    return !isA(node, "frontMatter");
  });
  return { leaves, text };
}

/** Gives the position of the character at this offset of the bare text. A formula is one. */
function positionOf(leaves: Leaf[], offset: number): number {
  const leaf = leaves.findLast((each) => each.offset <= offset) as Leaf;
  const kept = [...(leaf.node.text ?? "").matchAll(KEPT)];
  return leaf.pos + (kept[offset - leaf.offset]?.index ?? 0);
}

const MOST_PLACES = 200;

/**
 * Finds where `wanted`, which is `bare`, stands, whatever the spaces and the blocks there. Of
 * several places, it gives the first that cuts the fewest words and stays within one block.
 */
export function spanOfQuote(doc: Node, wanted: string): Span | undefined {
  if (!wanted) return undefined;
  const { leaves, text } = leavesOf(doc);
  const isInWord = (pos: number) => IN_WORD.test(doc.textBetween(pos, pos + 1, "", " "));
  let best: { span: Span; flaws: number } | undefined;
  let at = text.indexOf(wanted);
  for (let tried = 0; at >= 0 && best?.flaws !== 0 && tried < MOST_PLACES; tried++) {
    const from = positionOf(leaves, at);
    const to = positionOf(leaves, at + wanted.length - 1) + 1;
    const flaws = [
      from > 0 && isInWord(from - 1),
      to < doc.content.size && isInWord(to),
      !doc.resolve(from).sameParent(doc.resolve(to)),
    ].filter(Boolean).length;
    if (!best || flaws < best.flaws) best = { span: { from, to }, flaws };
    at = text.indexOf(wanted, at + 1);
  }
  return best?.span;
}

const unspaced = (text: string) => text.replace(/\s/g, "");

/** Gives a block's text without its spaces. A row has a bar between its cells. */
function lineOf(block: Node): string {
  const textOf = (node: Node) =>
    unspaced(node.textBetween(0, node.content.size, "", (leaf) => leaf.attrs.latex ?? ""));
  return isA(block, "tableRow") ? block.children.map(textOf).join("|") : textOf(block);
}

/** Says whether the line is made of these parts in order, with any text between them. */
function hasParts(line: string, [first = "", ...others]: string[]): boolean {
  if (!line.startsWith(first)) return false;
  let at = first.length;
  for (const part of others.slice(0, -1)) {
    const found = line.indexOf(part, at);
    if (found < 0) return false;
    at = found + part.length;
  }
  return line.slice(at).endsWith(others.at(-1) ?? "");
}

/**
 * Finds the first paragraph or table row that the quote gives from end to end. In the quote of a
 * row, "…" stands for what was left out of a long cell.
 */
export function spanOfLine(doc: Node, quote: string): Span | undefined {
  const wanted = unspaced(quote);
  const parts = wanted.includes("|") && wanted.includes("…") ? wanted.split("…") : undefined;
  let exact: Span | undefined;
  let shortened: Span | undefined;
  doc.descendants((block, pos) => {
    if (exact || isA(block, "frontMatter")) return false;
    if (!block.isTextblock && !isA(block, "tableRow")) return true;
    const line = lineOf(block);
    const span = { from: pos + 1, to: pos + block.nodeSize - 1 };
    if (line === wanted) exact = span;
    else if (parts && hasParts(line, parts)) shortened ??= span;
    return false;
  });
  return exact ?? shortened;
}
