import type { Node } from "@tiptap/pm/model";
import type { EditorState, Transaction } from "@tiptap/pm/state";
import { ReplaceStep, type Transform } from "@tiptap/pm/transform";
import { ySyncPluginKey } from "@tiptap/y-tiptap";

/** Says whether the transaction only shows what the CRDT already holds. */
export const comesFromCrdt = (tr: Transaction): boolean => tr.getMeta(ySyncPluginKey) !== undefined;

/**
 * The block in which a transaction does nothing but add or remove text, if there is one.
 * What is drawn from the document's structure then only has to follow the positions.
 */
export function typedIn({ steps, before }: Transform): Node | null {
  const [step] = steps;
  if (steps.length !== 1 || !(step instanceof ReplaceStep)) return null;
  const $from = before.resolve(step.from);
  const { parent, parentOffset } = $from;
  if (!parent.isTextblock || step.to > $from.end()) return null;
  const removed = parent.content.cut(parentOffset, parentOffset + step.to - step.from);
  return [...removed.content, ...step.slice.content.content].every((each) => each.isText)
    ? parent
    : null;
}

/**
 * The stretch of the new document that this person has just changed, or null.
 * Tidying anything else would write to the CRDT from every tab that merely has it open.
 */
export function localChange(
  transactions: readonly Transaction[],
  before: EditorState,
  after: EditorState,
): { from: number; to: number } | null {
  if (transactions.some(comesFromCrdt) || before.doc === after.doc) return null;
  const start = before.doc.content.findDiffStart(after.doc.content);
  const end = before.doc.content.findDiffEnd(after.doc.content);
  if (start === null || end === null) return null;
  return { from: Math.min(start, end.b), to: Math.max(start, end.b) };
}
