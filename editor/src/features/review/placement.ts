/** Finds a proposed change in this tab's document, which may be ahead of the server's. */

import { Fragment, type Node } from "@tiptap/pm/model";
import { simpleDiffArray } from "lib0/diff";
import type { ChangePreview } from "../../api/types";
import { flattened, type Span, sizeOf } from "../../core/editing/changeMap";
import { isA } from "../../core/schema/types";
import { changedBlocks, differences } from "./differences";
import { nodeOf, type Token } from "./tokens";

/** What would go, and what would follow it: words, or whole nodes. */
export type Replacement = Span & { added: readonly Node[] };

/** `from` and `to` are the edges of the top-level blocks that it touches. */
export interface Placement extends Span {
  replacements: Replacement[];
}

/** How many blocks may have come or gone above it while the server answered. */
const SHIFTS = [0, 1, -1, 2, -2, 3, -3];

export function indexOf({ index, blocks }: ChangePreview, doc: Node): number | null {
  const text = flattened(blocks.map(doc.type.schema.nodeFromJSON));
  const isAt = (at: number) => flattened(doc.children.slice(at, at + blocks.length)) === text;
  const places = SHIFTS.map((shift) => index + shift);
  return places.find((at) => at >= 0 && at <= doc.childCount && isAt(at)) ?? null;
}

export function place(preview: ChangePreview, doc: Node): Placement | null {
  const read = doc.type.schema.nodeFromJSON;
  const blocks = preview.blocks.map(read);
  const after = preview.after.map(read);
  const text = flattened(blocks);
  const index = indexOf(preview, doc);
  if (index === null) return null;
  const from = sizeOf(doc.children.slice(0, index));
  const replacements = within(blocks, after, from);
  return { from, to: from + text.length, replacements };
}

/** Gives the text and the inline nodes, with a pilcrow where a paragraph ends. */
export function inLine(tokens: Token[]): readonly Node[] {
  const nodes = tokens.flatMap((token) => {
    const { kind, node } = token;
    if (node.isInline) return nodeOf(token);
    return kind === "end" && node.isTextblock ? node.type.schema.text("¶") : [];
  });
  return Fragment.fromArray(nodes).content;
}

/** Says whether this is running text, in which a paragraph may end and another start. */
const isRunningText = (tokens: Token[]) =>
  tokens.every(({ kind, node }, at) => {
    if (kind === "start") return isA(node, "paragraph") && tokens[at - 1]?.kind === "end";
    return kind === "end" ? tokens[at + 1]?.kind === "start" && node.isTextblock : node.isInline;
  });

/**
 * Gives the replacements within lines, or null if more changes than words, their formatting and
 * where paragraphs end.
 */
function withinLines(before: Node[], after: Node[], from: number): Replacement[] | null {
  if (before.length === 0 || after.length === 0) return null;
  const found = differences(before, after);
  if (!found.every(({ removed, added }) => isRunningText(removed) && isRunningText(added)))
    return null;
  return found.map(({ start, stop, added }) => ({
    from: from + start,
    to: from + stop,
    added: inLine(added),
  }));
}

/**
 * Gives the replacements as finely as they can be drawn. One new item or row shows as that, and not
 * as a second list or table.
 */
export function within(
  before: readonly Node[],
  after: readonly Node[],
  start: number,
): Replacement[] {
  const hunks = before.length > 0 ? changedBlocks(before, after) : [];
  if (hunks.length === 0) return [{ from: start, to: start + sizeOf(before), added: after }];
  return hunks.flatMap((hunk) => {
    const was = before.slice(hunk.start, hunk.stop);
    const { index, remove, insert } = simpleDiffArray(
      was,
      after.slice(hunk.newStart, hunk.newStop),
      (a, b) => a.eq(b),
    );
    const from = start + sizeOf(before.slice(0, hunk.start + index));
    const removed = was.slice(index, index + remove);
    const [old] = removed;
    const [fresh] = insert;
    // The source of a diagram is hidden, and the front matter is in a box of its own.
    const inText = removed.some(({ type }) => type.spec.code)
      ? null
      : withinLines(removed, insert, from);
    if (inText) return inText;
    const isRevised = remove === 1 && insert.length === 1 && old && fresh;
    if (isRevised && fresh.sameMarkup(old) && !old.isTextblock && !isA(old, "tableRow")) {
      return within(old.children, fresh.children, from + 1);
    }
    return { from, to: from + sizeOf(removed), added: insert };
  });
}
