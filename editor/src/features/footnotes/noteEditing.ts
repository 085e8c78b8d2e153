import type { Node } from "@tiptap/pm/model";
import {
  type Command,
  type EditorState,
  NodeSelection,
  Selection,
  type Transaction,
} from "@tiptap/pm/state";
import { isA, nodeType } from "../../core/schema/types";
import { noteKey, notesOf } from "./numbering";

/**
 * Makes a label for a new note. It is not the next number, which two people who add a note at once
 * would both take.
 */
export const freshLabel = () => `n${Math.random().toString(36).slice(2, 7)}`;

/** Puts a note among those that end the document, in the order of the calls. */
export function placeNote(tr: Transaction, note: Node, calledAt: number): number {
  const { calls } = notesOf(tr.doc);
  const earlier = new Set(calls.filter(([, at]) => at < calledAt).map(([call]) => noteKey(call)));
  let pos = tr.doc.content.size;
  for (const block of tr.doc.children.toReversed()) {
    const isBeforeCall = pos <= calledAt || pos - block.nodeSize < calledAt;
    if (!isA(block, "footnoteDefinition") || earlier.has(noteKey(block)) || isBeforeCall) break;
    pos -= block.nodeSize;
  }
  tr.insert(pos, note);
  return pos;
}

function enterNote(tr: Transaction, pos: number): Transaction {
  const end = pos + (tr.doc.nodeAt(pos) as Node).nodeSize - 1;
  return tr.setSelection(Selection.near(tr.doc.resolve(end), -1)).scrollIntoView();
}

function writeNote(tr: Transaction, label: string, calledAt: number): Transaction {
  const { schema } = tr.doc.type;
  const blank = nodeType(schema, "paragraph").create();
  const note = nodeType(schema, "footnoteDefinition").create({ label }, blank);
  return enterNote(tr, placeNote(tr, note, calledAt));
}

/** Calls a new note after the selection, and puts the cursor in that note. */
export const insertFootnote: Command = ({ tr, schema, selection: { $to } }, dispatch) => {
  const call = nodeType(schema, "footnoteReference");
  if (!$to.parent.type.contentMatch.matchType(call)) return false;
  const label = freshLabel();
  dispatch?.(writeNote(tr.insert($to.pos, call.create({ label })), label, $to.pos));
  return true;
};

/** Goes from the call at `pos` to its note. One that has none gets one, if that is allowed. */
export const goToNote =
  (pos: number): Command =>
  ({ tr, doc }, dispatch, view) => {
    const call = doc.nodeAt(pos) as Node;
    const note = notesOf(doc).byKey.get(noteKey(call));
    if (note) dispatch?.(enterNote(tr, note[1]));
    else if (view?.editable) dispatch?.(writeNote(tr, call.attrs.label, pos));
    return true;
  };

export const goToCall =
  (note: Node): Command =>
  ({ tr, doc }, dispatch) => {
    const call = notesOf(doc).calls.find(([each]) => noteKey(each) === noteKey(note));
    if (call)
      dispatch?.(tr.setSelection(Selection.near(doc.resolve(call[1] + 1))).scrollIntoView());
    return call !== undefined;
  };

function enclosingNote({ selection: { $from } }: EditorState): Node | undefined {
  for (let depth = $from.depth; depth > 0; depth--) {
    if (isA($from.node(depth), "footnoteDefinition")) return $from.node(depth);
  }
}

export const leaveNote: Command = (state, dispatch) => {
  const note = enclosingNote(state);
  return note ? goToCall(note)(state, dispatch) : false;
};

export const openSelectedCall: Command = (state, dispatch, view) => {
  const { selection } = state;
  const isCall = selection instanceof NodeSelection && isA(selection.node, "footnoteReference");
  return isCall && goToNote(selection.from)(state, dispatch, view);
};
