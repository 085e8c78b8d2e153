import type { Node } from "@tiptap/pm/model";
import { Selection } from "@tiptap/pm/state";
import type { EditorView } from "@tiptap/pm/view";
import type { History } from "../../sync/history";
import { isA } from "../schema/types";

/** Puts blocks below the cursor's, or on its blank line, as one undo step. No text is replaced. */
export function insertBelow(view: EditorView, history: History, blocks: Node[]): void {
  const { tr, selection } = view.state;
  const { $to } = selection;
  const to = $to.parent.isTextblock ? $to.after() : $to.pos;
  const isBlank = isA($to.parent, "paragraph") && $to.parent.childCount === 0;
  tr.replaceWith(isBlank ? $to.before() : to, to, blocks);
  tr.setSelection(Selection.near(tr.doc.resolve(tr.mapping.map(to)), -1));
  view.focus();
  history.asOneStep(() => view.dispatch(tr.scrollIntoView()));
}
