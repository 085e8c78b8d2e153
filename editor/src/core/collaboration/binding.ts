/** The binding keeps the page and the CRDT alike. These are the ways in which we steer it. */

import type { Node } from "@tiptap/pm/model";
import type { EditorState } from "@tiptap/pm/state";
import type { EditorView } from "@tiptap/pm/view";
import { type ProsemirrorBinding, ySyncPluginKey } from "@tiptap/y-tiptap";
import { sharedState } from "./fork";

export const bindingOf = (state: EditorState) =>
  ySyncPluginKey.getState(state)?.binding as ProsemirrorBinding;

/** Makes the CRDT hold this document, whatever the page shows. */
export function writeToCrdt(binding: ProsemirrorBinding, doc: Node): void {
  const write = () => binding._prosemirrorChanged(doc);
  binding.mux(write, write);
}

/**
 * Has the binding follow each of these changes by itself, but sends them as one update. So nobody
 * sees, or types into, a state between two of them.
 */
export function asOneUpdate(view: EditorView, ...changes: (() => void)[]): void {
  const binding = bindingOf(view.state);
  const makeAll = () => {
    for (const change of changes) {
      change();
      writeToCrdt(binding, sharedState(view.state).doc);
    }
  };
  binding.mux(() => binding.doc.transact(makeAll, ySyncPluginKey));
}
