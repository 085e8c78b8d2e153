/**
 * An exception can leave the page half drawn, and unlike the CRDT. Typing would then not be sent, or
 * would undo what colleagues wrote. So the change is kept, and the page is drawn anew from the CRDT.
 */

import { type Editor, Extension } from "@tiptap/core";
import type { Node } from "@tiptap/pm/model";
import { EditorState, Selection, type Transaction } from "@tiptap/pm/state";
import type { EditorView } from "@tiptap/pm/view";
import type { Provider } from "../../sync/provider";
import { bindingOf, writeToCrdt } from "./binding";
import { forkOf } from "./fork";
import { comesFromCrdt } from "./localChange";

class Recovery {
  private phase: "sound" | "crashed" | "rebuilding" | "beyond repair" = "sound";
  /** A change to a suggestion that the page could not take, and that is tried once more. */
  private retry: Transaction | null = null;

  constructor(
    private readonly editor: Editor,
    private readonly provider: Provider,
  ) {
    guardHandlers(editor.view);
    this.guardBinding();
  }

  dispatch(tr: Transaction, next: (tr: Transaction) => void): void {
    if (this.phase === "rebuilding") next(tr);
    else if (this.phase === "sound") this.attempt(() => next(tr), tr);
  }

  /**
   * Catches what the binding throws, and stops it from writing a page that has crashed to the CRDT.
   */
  private guardBinding(): void {
    const binding = bindingOf(this.editor.state);
    const { _observeFunction: observe, mux } = binding;
    const guarded: typeof observe = (...change) => this.attempt(() => observe(...change));
    const whileSound: typeof mux = (...work) =>
      this.phase === "sound" || this.phase === "rebuilding" ? mux(...work) : undefined;
    binding.type.unobserveDeep(observe);
    binding.type.observeDeep(guarded);
    Object.assign(binding, { _observeFunction: guarded, mux: whileSound });
    // When an earlier listener throws, Yjs skips the others, and the page misses the change.
    let observed: unknown;
    binding.doc.on("afterTransaction", (transaction) => {
      observed = transaction;
    });
    binding.doc.on("afterTransactionCleanup", (transaction) => {
      if (transaction !== observed && !this.editor.isDestroyed) this.crash();
    });
  }

  /**
   * Runs some work, and starts the recovery if it throws. `tr` is the transaction that it applies,
   * if any.
   */
  private attempt(work: () => void, tr?: Transaction): void {
    try {
      work();
    } catch (error) {
      reportError(error);
      this.crash(tr);
    }
  }

  private crash(tr?: Transaction): void {
    if (this.phase !== "sound") return;
    // The binding may be in the middle of a change, and cannot start again until it is over.
    const selection = tr?.selection ?? this.editor.view.state.selection;
    queueMicrotask(() => this.rebuild(selection));
    try {
      if (tr?.docChanged && !comesFromCrdt(tr)) this.keep(tr);
    } finally {
      this.phase = "crashed";
    }
  }

  private keep(tr: Transaction): void {
    const { state } = this.editor.view;
    const wasApplied = state.doc !== tr.before;
    if (!forkOf(state)) writeToCrdt(bindingOf(state), wasApplied ? state.doc : tr.doc);
    else if (!wasApplied) this.retry = tr;
  }

  private rebuild(selection: Selection): void {
    const { editor, retry } = this;
    if (editor.isDestroyed) return;
    const { view } = editor;
    const { doc, plugins } = view.state;
    this.phase = "rebuilding";
    this.retry = null;
    try {
      // New plugins make the binding read the CRDT again, and new node views redraw everything.
      const config = { doc, plugins, fork: forkOf(view.state) };
      const { nodeViews } = editor.extensionManager;
      view.setProps({ state: EditorState.create(config), nodeViews });
      const { tr } = view.state;
      for (const step of retry?.steps ?? []) tr.step(step);
      view.dispatch(tr.setSelection(near(selection, tr.doc)));
      this.phase = "sound";
    } catch (error) {
      reportError(error);
      this.phase = "beyond repair";
      // The page stays as it is, to be read and copied from.
      Object.assign(view, { updateState() {}, setProps() {} });
      view.dom.contentEditable = "false";
      this.provider.giveUpPage();
    }
  }
}

const near = ({ head }: Selection, doc: Node) =>
  Selection.near(doc.resolve(Math.min(head, doc.content.size)));

/** A handler that throws counts as one that did nothing, so the key or the paste still goes in. */
function guardHandlers(view: EditorView): void {
  type Handler = (value: unknown) => unknown;
  const someProp = view.someProp.bind(view) as (name: string, use?: Handler) => unknown;
  const guarded = (use: Handler) => (value: unknown) => {
    try {
      return use(value);
    } catch (error) {
      reportError(error);
      return false;
    }
  };
  Object.assign(view, {
    someProp: (name: string, use?: Handler) =>
      someProp(name, use && name.startsWith("handle") ? guarded(use) : use),
  });
}

export function crashRecovery(provider: Provider) {
  let recovery: Recovery | undefined;
  return Extension.create({
    name: "crashRecovery",
    onBeforeCreate() {
      this.editor.once("mount", ({ editor }) => {
        recovery = new Recovery(editor, provider);
      });
    },
    dispatchTransaction({ transaction, next }) {
      if (recovery) recovery.dispatch(transaction, next);
      else next(transaction);
    },
  });
}
