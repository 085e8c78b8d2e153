/** The page's selection, as the chat quotes and sends it. */

import { type Editor, getTextBetween, getTextSerializersFromSchema } from "@tiptap/core";
import { type EditorState, Selection, type Transaction } from "@tiptap/pm/state";
import type { Passage } from "../../api/types";
import { sharedState } from "../collaboration/fork";
import { comesFromCrdt } from "../collaboration/localChange";
import { bodyStart } from "../schema/types";

const LONGEST_QUOTE = 400;

/**
 * Gives the span from the first selected position to the last, which in a table covers several
 * cells.
 */
function extent({ selection, doc }: EditorState): { from: number; to: number } | null {
  const starts = selection.ranges.map((range) => range.$from.pos);
  const from = Math.max(Math.min(...starts), bodyStart(doc));
  const to = Math.max(...selection.ranges.map((range) => range.$to.pos));
  return from < to ? { from, to } : null;
}

/** Gives the start of the selected text: "" if it has none, and null if nothing is selected. */
export function selectedQuote(page: EditorState): string | null {
  const state = sharedState(page);
  const range = extent(state);
  if (!range) return null;
  const to = Math.min(range.to, range.from + LONGEST_QUOTE);
  const textSerializers = getTextSerializersFromSchema(state.schema);
  const text = getTextBetween(
    state.doc,
    { ...range, to },
    { blockSeparator: " ", textSerializers },
  );
  return text.trim() + (to < range.to ? "…" : "");
}

export function selectedPassage(page: EditorState): Passage | undefined {
  const state = sharedState(page);
  const range = extent(state);
  if (!range) return undefined;
  const $from = state.doc.resolve(range.from);
  const $to = state.doc.resolve(range.to);
  const index = $from.index(0);
  const start = $from.posAtIndex(index, 0);
  const blocks = state.doc.children.slice(index, $to.indexAfter(0)).map((block) => block.toJSON());
  return { index, blocks, from: range.from - start, to: range.to - start };
}

export function dropSelection({ view }: Editor): void {
  const { tr, selection } = view.state;
  const cursor =
    Selection.findFrom(selection.$to, 1, true) ?? Selection.findFrom(selection.$to, -1, true);
  if (cursor && !selection.empty) view.dispatch(tr.setSelection(cursor));
}

/**
 * Keeps the present selection in view while a turn works on it.
 * `release(true)` drops it, unless the person has selected something else meanwhile.
 */
export function holdSelection(editor: Editor): (used: boolean) => void {
  let moved = false;
  const watch = ({ transaction }: { transaction: Transaction }) => {
    moved ||= transaction.selectionSet && !comesFromCrdt(transaction);
  };
  editor.on("transaction", watch);
  return (used) => {
    editor.off("transaction", watch);
    if (used && !moved && !editor.isDestroyed) dropSelection(editor);
  };
}
