import type { Editor, EditorEvents } from "@tiptap/core";
import type { Node } from "@tiptap/pm/model";
import { type Selection, TextSelection, type Transaction } from "@tiptap/pm/state";
import { ReplaceStep } from "@tiptap/pm/transform";
import { ySyncPluginKey } from "@tiptap/y-tiptap";
import { simpleDiffArray } from "lib0/diff";
import { Refreshing } from "../../api/refreshing";
import { type Fork, forkOf, setFork } from "../../core/collaboration/fork";
import { comesFromCrdt } from "../../core/collaboration/localChange";
import { sizeOf } from "../../core/editing/changeMap";
import { hasUnsent, Unsent } from "../../core/offline/unsent";
import { isA } from "../../core/schema/types";
import { Problem } from "../../i18n/problem";
import type { Store } from "../../state/store";
import type { Provider } from "../../sync/provider";
import { notify } from "../../ui/notices";
import { guardLeaving } from "../../ui/router";
import { notesOf } from "../footnotes/numbering";
import { isProvisional } from "../images/images";
import { changedBlocks, differences, mapOf } from "../review/differences";
import type { Review } from "../review/review";
import { DraftHistory, type DraftStep } from "./draftHistory";
import { draftMarks } from "./draftMarks";
import { type KeptDraft, keptDraft, restoredDraft } from "./keptDraft";
import { merge } from "./merge";
import { Posting } from "./posting";
import { words } from "./words";

const PAUSE_MS = 600;
const LONGEST_WAIT_MS = 4000;
const CLASHES_BEFORE_FAILING = 3;

/** The page in suggesting mode, from the moment that it is forked until it is shared again. */
export class Draft {
  readonly posting: Posting;
  private readonly history: DraftHistory;
  private readonly sending = new Refreshing(
    () => this.send(),
    (error) => this.failed(error),
  );
  private readonly unsent = new Unsent<KeptDraft>("suggestions", () => this.documentId);
  private readonly endings: (() => void)[];
  private unsentSince: number | null = null;
  private clashes = 0;
  private isClosed = false;
  /** As it was before the last transaction. */
  private selection: Selection;

  constructor(
    private readonly documentId: string,
    private readonly editor: Editor,
    private readonly provider: Provider,
    private readonly review: Review,
    /** Why the suggestion is not saved, or null. */
    private readonly error: Store<unknown>,
  ) {
    const { view, state } = editor;
    this.selection = state.selection;
    this.posting = new Posting(state.doc, {
      documentId,
      doc: () => editor.state.doc,
      follow: (old, fresh) => {
        this.show(merge(old, editor.state.doc, fresh, true));
        this.keep();
      },
      postingChanged: () => this.keep(),
    });
    this.history = new DraftHistory(provider.history, (step) => this.take(step));
    view.dispatch(setFork(state.tr, this.fork(state.doc)));
    provider.history.divert(this.history);
    // What a closed tab left takes a moment to come back, and is not saved meanwhile.
    provider.setSuggestions(hasUnsent("suggestions", documentId) ? "saving" : "saved");
    editor.on("transaction", this.onChange);
    const listening = new AbortController();
    const { signal } = listening;
    addEventListener("beforeunload", (event) => this.isUnsent && event.preventDefault(), {
      signal,
    });
    view.dom.addEventListener("compositionend", this.afterComposing, { signal });
    this.endings = [
      () => listening.abort(),
      this.sending.follow(provider.news.connections),
      guardLeaving(async () => (await this.flush()) || confirm(words().suggesting.leaveUnsent)),
      review.drawBeside(this),
      this.unsent.open((left) => this.restore(left)),
    ];
    void this.unsent.restored.then(() => {
      if (!this.isClosed && !this.isUnsent) provider.setSuggestions("saved");
    });
  }

  get isUnsent(): boolean {
    return this.unsentSince !== null;
  }

  /** Says whether what is unsent would outlast a reload. */
  get isKept(): boolean {
    return this.unsent.isKept;
  }

  /** Resolves to whether the server now has it all. */
  async flush(): Promise<boolean> {
    if (this.isUnsent) await this.sending.now();
    return !this.isUnsent;
  }

  /** Closes the draft, and drops what is unsent from the browser too. */
  discard(): void {
    this.unsent.keep(null);
    this.close();
  }

  /** Makes the page the shared document again. What is unsent waits for the next draft. */
  close(): void {
    this.isClosed = true;
    this.editor.off("transaction", this.onChange);
    if (!this.editor.isDestroyed) this.show(this.posting.shared, null);
    for (const end of this.endings) end();
    this.error.set(null);
    this.provider.history.divert(null);
    this.provider.setSuggestions(null);
  }

  private keep(): void {
    if (!this.isClosed) this.unsent.keep(this.isUnsent ? keptDraft(this.posting.state) : null);
  }

  /** Puts back what a closed tab had not sent, over all that has happened to the document since. */
  private restore(left: KeptDraft): void {
    const { posting } = this;
    const { shared, page } = posting.state;
    const earlier = restoredDraft(left, shared);
    if (this.isUnsent) this.show(merge(earlier.posted, earlier.page, page, true));
    else {
      this.show(posting.resume(earlier));
      void this.review.refresh();
    }
    this.sendSoon();
  }

  private fork(doc: Node, backedTo: number | null = null): Fork {
    const { shared } = this.posting;
    const found = differences(shared.children, doc.children);
    // A footnote that the draft removes keeps the number that everyone else still sees.
    const around = { documentId: this.documentId, noteNumbers: notesOf(shared).numbers };
    const self = this;
    return {
      shared,
      map: mapOf(found),
      decorations: draftMarks(doc, found, backedTo, around),
      allows: (tr) => comesFromCrdt(tr) || !refusesUpload(tr),
      receive: (fresh) => this.posting.receive(fresh),
      after(tr, { selection }) {
        if (!tr.docChanged) return this;
        const { head } = tr.selection;
        const next = self.fork(tr.doc, selection.empty && head < selection.head ? head : null);
        // Drawing anything anew around a word that is being composed would end the composition.
        if (!self.editor.view.composing) return next;
        return { ...next, decorations: this.decorations.map(tr.mapping, tr.doc) };
      },
    };
  }

  /** Puts another document in the page, as the binding does with others' changes. */
  private show(doc: Node, fork: Fork | null = this.fork(doc), selection?: Selection): void {
    const { view, state } = this.editor;
    const { tr } = state;
    const old = state.doc.children;
    const { index, remove, insert } = simpleDiffArray([...old], [...doc.children]);
    if (remove > 0 || insert.length > 0) {
      const from = sizeOf(old.slice(0, index));
      tr.replaceWith(from, from + sizeOf(old.slice(index, index + remove)), insert);
      const map = mapOf(differences(old, doc.children));
      const { empty, head } = state.selection;
      // What others type at the cursor goes after it.
      const followed = empty
        ? TextSelection.near(tr.doc.resolve(map.map(head, -1)))
        : state.selection.map(tr.doc, map);
      tr.setSelection(selection?.getBookmark().resolve(tr.doc) ?? followed);
      tr.setStoredMarks(state.storedMarks);
    }
    if (selection) tr.scrollIntoView();
    view.dispatch(setFork(tr, fork).setMeta(ySyncPluginKey, { isChangeOrigin: true }));
  }

  private take({ from, to, selection }: DraftStep): DraftStep | null {
    const { state } = this.editor;
    const doc = merge(from, to, state.doc);
    if (changedBlocks(state.doc.children, doc.children).length === 0) return null;
    this.show(
      doc,
      this.fork(doc),
      selection.map(doc, mapOf(differences(to.children, doc.children))),
    );
    this.sendSoon();
    return { from: this.editor.state.doc, to: state.doc, selection: state.selection };
  }

  private readonly onChange = ({
    transaction,
    appendedTransactions,
  }: EditorEvents["transaction"]) => {
    const all = [transaction, ...appendedTransactions];
    const { selection } = this;
    this.selection = this.editor.state.selection;
    if (!all.some((each) => each.docChanged && !comesFromCrdt(each))) return;
    this.history.record(transaction.before, selection, this.editor.state.doc);
    this.sendSoon();
  };

  private readonly afterComposing = () =>
    setTimeout(() => {
      const { editor } = this;
      if (!editor.isDestroyed && forkOf(editor.state) && !editor.view.composing) {
        editor.view.dispatch(setFork(editor.state.tr, this.fork(editor.state.doc)));
      }
    }, 50);

  private sendSoon(): void {
    this.unsentSince ??= Date.now();
    this.keep();
    this.provider.setSuggestions(this.error.get() ? "failing" : "saving");
    const isOverdue = Date.now() - this.unsentSince > LONGEST_WAIT_MS && !this.error.get();
    this.sending.after(isOverdue ? 0 : PAUSE_MS);
  }

  private async send(): Promise<void> {
    if (!this.isUnsent) return;
    const { posting, provider, editor } = this;
    await provider.whenSynced();
    if (posting.isInDoubt || this.clashes > 0) await this.review.refresh();
    if (posting.isInDoubt) throw new Problem("offline");
    this.unsentSince = Date.now();
    const errors: unknown[] = [];
    // One that is refused must not hold back the others.
    for (let left = posting.unsent().length; left > 0 && !posting.isInDoubt; left--) {
      const range = editor.isDestroyed ? undefined : posting.unsent()[errors.length];
      if (range) await posting.send(range).catch((error: unknown) => errors.push(error));
    }
    if (errors.length > 0) throw errors[0];
    void this.review.refresh();
    this.clashes = 0;
    this.error.set(null);
    if (posting.unsent().length > 0) return this.sendSoon();
    this.unsentSince = null;
    this.keep();
    provider.setSuggestions("saved");
  }

  /** A clash is with a decision or some typing that is on its way here: it passes. */
  private failed(error: unknown): void {
    const isClash = error instanceof Problem && error.status === 409;
    if (isClash && ++this.clashes < CLASHES_BEFORE_FAILING) this.sending.after(PAUSE_MS);
    else {
      this.error.set(error);
      this.provider.setSuggestions("failing");
    }
  }
}

/** An image's file can only be stored by editing. */
function refusesUpload({ steps }: Transaction): boolean {
  let uploads = false;
  for (const step of steps) {
    if (!(step instanceof ReplaceStep)) continue;
    step.slice.content.descendants((node) => {
      uploads ||= isA(node, "image") && isProvisional(node.attrs.src);
    });
  }
  if (uploads) notify({ tone: "warning", title: words().suggesting.noImages, lines: [] });
  return uploads;
}
