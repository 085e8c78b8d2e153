/** Marking that treats text and the other inline nodes alike. */

import { type Attrs, Mark, type MarkType, type Node, type ResolvedPos } from "@tiptap/pm/model";
import { type Command, type EditorState, Plugin, type Transaction } from "@tiptap/pm/state";
import type { MarkName } from "../../sync/declaration";
import { localChange } from "../collaboration/localChange";
import { KEPT_MARKS, keepsMarks, marksOf, marksToAttribute } from "../schema/keptMarks";
import { markType } from "../schema/types";

/** Says whether all that is selected, or what would be typed next, has the mark. */
export function hasMark(state: EditorState, name: MarkName): boolean {
  const type = markType(state.schema, name);
  const { selection, storedMarks } = state;
  if (selection.empty) return !!type.isInSet(storedMarks ?? selection.$from.marks());
  let found = false;
  let lacking = false;
  for (const { $from, $to } of selection.ranges) {
    state.doc.nodesBetween($from.pos, $to.pos, (node, _pos, parent) => {
      if (!node.isInline || !parent?.type.allowsMarkType(type)) return !lacking;
      if (type.isInSet(marksOf(node))) found = true;
      else lacking ||= node.text?.trim() !== "";
      return false;
    });
  }
  return found && !lacking;
}

export function removeMark(tr: Transaction, from: number, to: number, type: MarkType): void {
  tr.removeMark(from, to, type);
  tr.doc.nodesBetween(from, to, (node, pos) => {
    if (!keepsMarks(node) || !type.isInSet(marksOf(node))) return;
    tr.setNodeAttribute(pos, KEPT_MARKS, marksToAttribute(type.removeFromSet(marksOf(node))));
  });
}

const OPPOSITES: Partial<Record<MarkName, MarkName>> = {
  subscript: "superscript",
  superscript: "subscript",
};

export const toggleMark =
  (name: MarkName, attrs?: Attrs): Command =>
  (state, dispatch) => {
    const type = markType(state.schema, name);
    const { tr, selection } = state;
    const marked = hasMark(state, name);
    const lost = marked ? name : OPPOSITES[name];
    if (selection.empty) {
      if (!selection.$from.parent.type.allowsMarkType(type)) return false;
      if (lost) tr.removeStoredMark(markType(state.schema, lost));
      dispatch?.(marked ? tr : tr.addStoredMark(type.create(attrs)));
      return true;
    }
    for (const { $from, $to } of selection.ranges) {
      if (lost) removeMark(tr, $from.pos, $to.pos, markType(state.schema, lost));
      if (!marked) tr.addMark($from.pos, $to.pos, type.create(attrs));
    }
    dispatch?.(tr);
    return true;
  };

/**
 * Gives the marks that run across this position, which ProseMirror cannot see beside a kept one.
 */
function marksAcross({ nodeBefore, nodeAfter }: ResolvedPos): readonly Mark[] {
  const isKept = (node: Node) => node.attrs[KEPT_MARKS];
  if (!nodeBefore || !nodeAfter || !(isKept(nodeBefore) || isKept(nodeAfter))) return Mark.none;
  return marksOf(nodeBefore).filter((mark) => mark.isInSet(marksOf(nodeAfter)));
}

/** Moves the marks that any command or paste puts on a node into its attribute. */
export const markKeeping = () =>
  new Plugin({
    appendTransaction(transactions, before, after) {
      const { tr, selection } = after;
      const change = localChange(transactions, before, after);
      if (change) {
        after.doc.nodesBetween(change.from, change.to, (node, pos) => {
          if (!keepsMarks(node) || node.marks.length === 0) return;
          tr.setNodeAttribute(pos, KEPT_MARKS, marksToAttribute(marksOf(node)));
          for (const mark of node.marks) tr.removeNodeMark(pos, mark);
        });
      }
      if (selection.empty && !after.storedMarks) {
        const { $from } = tr.selection;
        tr.ensureMarks(marksAcross($from).reduce((set, mark) => mark.addToSet(set), $from.marks()));
      }
      return tr.docChanged || tr.storedMarksSet ? tr : null;
    },
  });
