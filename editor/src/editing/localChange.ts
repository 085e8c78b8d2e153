import type { EditorState, Transaction } from "@tiptap/pm/state";
import { ySyncPluginKey } from "@tiptap/y-tiptap";

/** Whether the transaction only shows what the CRDT already holds. */
export const comesFromCrdt = (tr: Transaction): boolean => tr.getMeta(ySyncPluginKey) !== undefined;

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
