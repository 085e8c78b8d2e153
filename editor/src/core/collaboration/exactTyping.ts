/**
 * The binding finds what was typed by comparing texts, so a word typed just before "the" may be
 * stored as its "th" and a new "e". A colleague who deletes that "the" meanwhile would then cut into
 * the new word. Where the comparison could err, the change is written at its true place first.
 */

import { Plugin, PluginKey } from "@tiptap/pm/state";
import type { ReplaceStep, Transform } from "@tiptap/pm/transform";
import {
  absolutePositionToRelativePosition,
  type BindingMetadata,
  updateYFragment,
  ySyncPluginKey,
} from "@tiptap/y-tiptap";
import * as Y from "yjs";
import { bindingOf } from "./binding";
import { comesFromCrdt, typedIn } from "./localChange";

const HALF_CHARACTER = /^[\udc00-\udfff]|[\ud800-\udbff]$/;

/** Call it inside a transaction, while the CRDT and `meta` still hold the document before `tr`. */
export function writeExactly(fragment: Y.XmlFragment, meta: BindingMetadata, tr: Transform): void {
  if (!typedIn(tr)) return;
  const { from, to, slice } = tr.steps[0] as ReplaceStep;
  const removed = tr.before.textBetween(from, to);
  const added = slice.content.textBetween(0, slice.size);
  const next = tr.before.resolve(to).nodeAfter?.text?.[0];
  const couldErr = removed && added ? removed !== added : (removed || added)[0] === next;
  if (!couldErr || HALF_CHARACTER.test(removed) || HALF_CHARACTER.test(added)) return;
  const doc = fragment.doc as Y.Doc;
  const relative = absolutePositionToRelativePosition(from, fragment, meta.mapping);
  const place = Y.createAbsolutePositionFromRelativePosition(relative, doc);
  const text = place?.type;
  if (!place || !(text instanceof Y.XmlText) || place.index + removed.length > text.length) return;
  text.delete(place.index, removed.length);
  text.insert(place.index, added);
  // The binding sets the marks, and learns which node each changed element now is.
  const $from = tr.doc.resolve(from);
  let element = text.parent as Y.XmlFragment;
  for (let depth = $from.depth; depth > 0; depth--) {
    updateYFragment(doc, element, $from.node(depth), meta);
    element = element.parent as Y.XmlFragment;
  }
}

const key = new PluginKey<Transform | null>("exactTyping");

export const exactTyping = () =>
  new Plugin<Transform | null>({
    key,
    state: {
      init: () => null,
      apply(tr, last) {
        if (!tr.docChanged) return last;
        return comesFromCrdt(tr) ? null : tr;
      },
    },
    view(view) {
      const binding = bindingOf(view.state);
      /** The document before the update that is under way: this view comes after the binding's. */
      let written = view.state.doc;
      const compare = binding._prosemirrorChanged;
      binding._prosemirrorChanged = (doc) =>
        binding.doc.transact(() => {
          const tr = key.getState(view.state);
          if (tr?.doc === doc && tr.before === written) writeExactly(binding.type, binding, tr);
          compare.call(binding, doc);
          written = doc;
        }, ySyncPluginKey);
      return {
        update() {
          written = view.state.doc;
        },
        destroy() {
          binding._prosemirrorChanged = compare;
        },
      };
    },
  });
