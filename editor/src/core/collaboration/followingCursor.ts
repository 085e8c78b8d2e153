/**
 * Keeps the cursor at its words when someone else splits, joins, moves or retypes its block. The
 * binding holds the cursor by ids in the CRDT, and such a change gives the words new ones.
 */

import {
  type EditorState,
  Plugin,
  PluginKey,
  TextSelection,
  type Transaction,
} from "@tiptap/pm/state";
import { type ProsemirrorBinding, ySyncPluginKey } from "@tiptap/y-tiptap";
import * as Y from "yjs";
import { forwarding } from "../../sync/merging/forwarding";
import { nodeType } from "../schema/types";
import { bindingOf } from "./binding";
import { comesFromCrdt } from "./localChange";

const key = new PluginKey<boolean>("followingCursor");

/**
 * Keeps the cursor in its text through others' changes. Its state says that the cursor's line was
 * deleted, and the cursor has not moved since.
 */
export function followingCursor(fragment: Y.XmlFragment) {
  let hasLostLine = false;

  function follow(binding: ProsemirrorBinding, transaction: Y.Transaction): void {
    const selection = binding.beforeTransactionSelection;
    hasLostLine = false;
    if (!selection?.anchor || !selection.head || transaction.origin === ySyncPluginKey) return;
    const forward = forwarding(fragment, transaction);
    const movedHead = forward(selection.head);
    const anchor = forward(selection.anchor) ?? movedHead;
    hasLostLine = !anchor && !(transaction.origin instanceof Y.UndoManager);
    if (!anchor) return;
    // With no valid offsets, the binding does not guess at a block that looks alike.
    const offsets = { absAnchor: -1, absHead: -1 };
    const head = movedHead ?? anchor;
    binding.beforeTransactionSelection = { ...selection, ...offsets, anchor, head };
  }

  return new Plugin<boolean>({
    key,
    state: {
      init: () => false,
      apply(tr, isAdrift) {
        if (comesFromCrdt(tr)) return isAdrift || hasLostLine;
        return isAdrift && !tr.selectionSet && !tr.docChanged;
      },
    },
    props: {
      handleTextInput(view, _from, _to, text) {
        const isInText = view.state.selection.$head.parent.content.size > 0;
        if (!key.getState(view.state) || !isInText || view.composing) return false;
        view.dispatch(inNewParagraph(view.state, text));
        return true;
      },
    },
    view(view) {
      const doc = fragment.doc as Y.Doc;
      const binding = bindingOf(view.state);
      const listener = (transaction: Y.Transaction) => follow(binding, transaction);
      doc.on("beforeObserverCalls", listener);
      return { destroy: () => doc.off("beforeObserverCalls", listener) };
    },
  });
}

/** Someone who types on after their line has gone must not write into an unrelated one. */
function inNewParagraph({ tr, schema, selection }: EditorState, text: string): Transaction {
  const { $head } = selection;
  const isAtStart = $head.depth > 0 && $head.pos === $head.start(1) + $head.depth - 1;
  const pos = isAtStart ? $head.before(1) : $head.after(1);
  tr.insert(pos, nodeType(schema, "paragraph").create(null, schema.text(text)));
  return tr.setSelection(TextSelection.create(tr.doc, pos + 1 + text.length)).scrollIntoView();
}
