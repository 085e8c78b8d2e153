/** What a handle holds, and what can be done with it: list items, or else top-level blocks. */

import { Fragment, type Node, type ResolvedPos } from "@tiptap/pm/model";
import {
  type Command,
  type EditorState,
  NodeSelection,
  Selection,
  TextSelection,
  type Transaction,
} from "@tiptap/pm/state";
import type { EditorView } from "@tiptap/pm/view";
import { asOneUpdate } from "../../core/collaboration/binding";
import { selectedBlocks } from "../../core/editing/blocks";
import type { Span } from "../../core/editing/changeMap";
import { freshCopy } from "../../core/editing/distinctNodes";
import { LISTS } from "../../core/editing/lists";
import { bodyStart, isA, nodeType } from "../../core/schema/types";
import { keepAnchors } from "../comments/anchors";

export const isList = (node: Node) => isA(node, ...LISTS);

/** Gives the position before the item or the top-level block that starts at or holds this one. */
export function unitAt($pos: ResolvedPos): number | null {
  for (let depth = $pos.depth; depth >= 0; depth--) {
    if (depth > 0 && !isList($pos.node(depth))) continue;
    const pos = $pos.before(depth + 1);
    return pos >= bodyStart($pos.doc) && $pos.doc.nodeAt(pos) ? pos : null;
  }
  return null;
}

export function selectedUnits(state: EditorState): Span | null {
  const blocks = selectedBlocks(state);
  const range = blocks?.$from.blockRange(blocks.$to, (node) => isA(node, "doc") || isList(node));
  return range && range.start < range.end ? { from: range.start, to: range.end } : null;
}

/**
 * Gives the units as they can stand at `target`: items that leave their list take one with them.
 */
function fitted(doc: Node, { from, to }: Span, target: number): Fragment | Node {
  const content = Fragment.from(doc.slice(from, to).content.content.map(freshCopy));
  const { parent } = doc.resolve(from);
  return isList(parent) && !isList(doc.resolve(target).parent) ? parent.copy(content) : content;
}

/**
 * Gives a transaction that puts a copy at `target`, with the selection in it as in the original.
 */
function copyTo({ tr, doc, selection }: EditorState, span: Span, target: number): Transaction {
  tr.insert(target, fitted(doc, span, target));
  const added = tr.doc.content.size - doc.content.size;
  const shift = target - span.from + (added - (span.to - span.from)) / 2;
  const at = (pos: number) => tr.doc.resolve(Math.max(span.from, Math.min(pos, span.to)) + shift);
  if (selection instanceof NodeSelection)
    return tr.setSelection(new NodeSelection(at(selection.from)));
  return tr.setSelection(TextSelection.between(at(selection.anchor), at(selection.head)));
}

/**
 * Moves blocks or items. It takes two transactions: given one, the binding would rewrite every
 * block in between.
 */
export function moveUnits(view: EditorView, span: Span, target: number): void {
  if (span.from <= target && target <= span.to) return;
  const copying = keepAnchors(copyTo(view.state, span, target));
  const shift = target < span.from ? copying.doc.content.size - copying.before.content.size : 0;
  asOneUpdate(
    view,
    () => view.dispatch(copying),
    () => view.dispatch(view.state.tr.delete(span.from + shift, span.to + shift).scrollIntoView()),
  );
}

/**
 * Gives the place past the neighbour. An item at the end of its list leaves it for the place beside
 * the list.
 */
function nextPlace(doc: Node, span: Span, direction: 1 | -1): number | null {
  const $edge = doc.resolve(direction < 0 ? span.from : span.to);
  const neighbour = direction < 0 ? $edge.nodeBefore : $edge.nodeAfter;
  if (neighbour)
    return isA(neighbour, "frontMatter") ? null : $edge.pos + direction * neighbour.nodeSize;
  if ($edge.depth === 0) return null;
  const outer = unitAt(doc.resolve($edge.before())) as number;
  const around = { from: outer, to: outer + (doc.nodeAt(outer) as Node).nodeSize };
  if ($edge.depth > 1) return direction < 0 ? around.from : around.to;
  return nextPlace(doc, around, direction);
}

export const moveBlock =
  (direction: 1 | -1): Command =>
  (state, dispatch, view) => {
    const span = selectedUnits(state);
    const target = span && nextPlace(state.doc, span, direction);
    if (span && target !== null && dispatch && view) moveUnits(view, span, target);
    return target !== null;
  };

export const duplicateBlock: Command = (state, dispatch) => {
  const span = selectedUnits(state);
  if (span) dispatch?.(copyTo(state, span, span.to));
  return span !== null;
};

export const deleteBlock: Command = (state, dispatch) => {
  const span = selectedUnits(state);
  if (!span || !dispatch) return span !== null;
  const { tr, doc, schema } = state;
  const isAll = span.from === bodyStart(doc) && span.to === doc.content.size;
  tr.replaceWith(span.from, span.to, isAll ? nodeType(schema, "paragraph").create() : []);
  const $gap = tr.doc.resolve(span.from);
  const cursor = Selection.findFrom($gap, 1, true) ?? Selection.findFrom($gap, -1, true);
  dispatch(cursor ? tr.setSelection(cursor) : tr);
  return true;
};
