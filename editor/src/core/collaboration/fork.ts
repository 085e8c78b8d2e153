/**
 * While someone suggests, their page is a fork: the shared document with their own changes in it.
 * The binding is then given the shared document in place of the page, and writes nothing.
 */

import type { Node } from "@tiptap/pm/model";
import {
  EditorState,
  Plugin,
  PluginKey,
  type StateField,
  type Transaction,
} from "@tiptap/pm/state";
import { Mapping, type StepMap } from "@tiptap/pm/transform";
import type { DecorationSet, EditorView } from "@tiptap/pm/view";
import { yCursorPluginKey, ySyncPluginKey } from "@tiptap/y-tiptap";
import { comesFromCrdt } from "./localChange";

export interface Fork {
  shared: Node;
  /** From the shared document to the page. */
  map: StepMap;
  decorations: DecorationSet;
  allows(tr: Transaction): boolean;
  after(tr: Transaction, before: EditorState): Fork;
  /** The shared document has changed. */
  receive(shared: Node): void;
}

const key = new PluginKey<Fork | null>("fork");

export const forkOf = (state: EditorState) => key.getState(state) ?? null;
export const setFork = (tr: Transaction, fork: Fork | null) => tr.setMeta(key, fork);

const sharedStates = new WeakMap<EditorState, EditorState>();

/**
 * Gives the document and the selection as others have them: with nothing that is only suggested.
 */
export function sharedState(state: EditorState): EditorState {
  const fork = forkOf(state);
  if (!fork) return state;
  let shared = sharedStates.get(state);
  if (!shared) {
    const sync = () => ySyncPluginKey.getState(state);
    shared = EditorState.create({
      doc: fork.shared,
      selection: state.selection.map(fork.shared, fork.map.invert()),
      plugins: [new Plugin({ key: ySyncPluginKey, state: { init: sync, apply: sync } })],
    });
    sharedStates.set(state, shared);
  }
  return shared;
}

export const forking = () =>
  new Plugin<Fork | null>({
    key,
    state: {
      // A page that is drawn anew after a crash keeps its fork.
      init: (config) => (config as { fork?: Fork | null }).fork ?? null,
      apply(tr, fork, before) {
        const given: Fork | null | undefined = tr.getMeta(key);
        return given === undefined ? (fork?.after(tr, before) ?? null) : given;
      },
    },
    filterTransaction: (tr, state) => forkOf(state)?.allows(tr) ?? true,
    props: { decorations: (state) => forkOf(state)?.decorations },
  });

/** Gives the binding's plugin, which never sees a fork. */
export const keptFromForks = ({ spec }: Plugin) =>
  new Plugin({
    ...spec,
    view(view) {
      function dispatch(tr: Transaction) {
        const fork = forkOf(view.state);
        if (fork) fork.receive(tr.doc);
        else view.dispatch(tr);
      }
      const standIn: EditorView = Object.create(view, {
        state: { get: () => sharedState(view.state) },
        dispatch: { value: dispatch },
      });
      const binding = spec.view?.(standIn);
      return {
        update: (_view, before) => forkOf(view.state) || binding?.update?.(standIn, before),
        destroy: () => binding?.destroy?.(),
      };
    },
  });

/** Gives the plugin of others' cursors, which are places in the shared document. */
export function drawnOnForks({ spec }: Plugin<DecorationSet>) {
  const { init, apply } = spec.state as StateField<DecorationSet>;
  return new Plugin<DecorationSet>({
    ...spec,
    state: {
      init,
      apply(tr, known, before, after) {
        const isNews = comesFromCrdt(tr) || tr.getMeta(yCursorPluginKey);
        const fork = isNews && forkOf(after);
        if (!fork) return apply(tr, known, before, after);
        return init({}, sharedState(after)).map(new Mapping([fork.map]), after.doc);
      },
    },
  });
}
