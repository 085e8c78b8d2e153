import type { Editor } from "@tiptap/core";
import { TextSelection } from "@tiptap/pm/state";
import { Refreshing } from "../../api/refreshing";
import { type CommentThread, commenting, type Reader, type Wording } from "../../api/reviewing";
import { hasAccount } from "../../core/account/account";
import { type EditorContext, oncePer } from "../../core/context";
import { selectedPassage } from "../../core/editing/selectedPassage";
import { joined, Unsent } from "../../core/offline/unsent";
import { Store } from "../../state/store";
import type { Provider } from "../../sync/provider";
import { openView } from "../../ui/router";
import { choosePassage, chosenPassage, passagesIn, threadsAt } from "./anchors";
import { highlights, passageSelector } from "./highlights";
import { findPassage, type KeptPassage, keptPassage } from "./keptPassage";

/** The name of the box for a new thread. A reply's is `reply THREAD`, a rewording's `reword ID`. */
export const NEW = "new";

/** What is kept of the boxes through a reload. `passage` is that of the new thread. */
interface Kept {
  typed: Record<string, string>;
  passage: KeptPassage | null;
}

/** The threads of an open document, and what this person is writing in them. */
export class Comments {
  /** Null until they have arrived. */
  readonly threads = new Store<CommentThread[] | null>(null);
  readonly error = new Store<unknown>(null);
  readonly people = new Store<Reader[]>([]);
  /** The thread that the cursor is in, or that was last chosen. */
  readonly active = new Store<string | null>(null);
  /** The text of each open box, by name. It outlasts the list, the panel and a reload. */
  readonly typed = new Store<Record<string, string>>({});
  /** The box that is to take the focus. */
  readonly wantedBox = new Store<string | null>(null);
  private readonly unsent = new Unsent<Kept>("comments", () => this.documentId);
  private readonly list = new Refreshing(
    () => this.load(),
    (error) => this.error.set(error),
  );

  constructor(
    private readonly documentId: string,
    private readonly provider: Provider,
    private readonly editor: Editor,
  ) {}

  /** Follows the server and the cursor, until the returned function is called. */
  open(): () => void {
    if (!hasAccount()) return () => {};
    const { provider, editor } = this;
    const listening = new AbortController();
    const { signal } = listening;
    // Others may have changed the passage since the last key.
    addEventListener("pagehide", () => this.keep(), { signal });
    editor.view.dom.addEventListener("click", this.onClick, { signal });
    editor.on("selectionUpdate", this.onCursor);
    const endings = [
      this.list.follow(provider.news.comments, provider.news.connections),
      highlights(this.threads, this.active),
      this.unsent.open((left) => this.restore(left)),
    ];
    return () => {
      listening.abort();
      editor.off("selectionUpdate", this.onCursor);
      for (const end of endings) end();
    };
  }

  /** Opens a box: on the selected text, in the thread at the cursor, or else on the whole. */
  begin(): void {
    const { view, state } = this.editor;
    const { from, to, empty } = state.selection;
    const thread = empty && this.threadAtCursor();
    if (!thread) {
      const hasText = state.doc.textBetween(from, to).trim() !== "";
      choosePassage(view, hasText ? { from, to } : null);
    }
    this.active.set(thread || null);
    this.write(thread ? `reply ${thread}` : NEW);
    openView("panel", "comments");
  }

  /** Opens a box if need be, and gives it the focus. */
  write(box: string, start = ""): void {
    this.type(box, this.typed.get()[box] ?? start);
    this.wantedBox.set(box);
  }

  /** Keeps what is typed in a box. Null closes the box. */
  type(box: string, text: string | null): void {
    const { [box]: _, ...others } = this.typed.get();
    this.typed.set(text === null ? others : { ...others, [box]: text });
    if (box === NEW && text === null && !this.editor.isDestroyed) {
      choosePassage(this.editor.view, null);
    }
    this.keep();
  }

  async start(wording: Wording): Promise<void> {
    await this.provider.whenSynced();
    const { state } = this.editor;
    const chosen = chosenPassage(state);
    const range =
      chosen && TextSelection.between(state.doc.resolve(chosen.from), state.doc.resolve(chosen.to));
    const selection = range
      ? selectedPassage(state.apply(state.tr.setSelection(range)))
      : undefined;
    const { id } = await this.send(commenting.start(this.documentId, { ...wording, selection }));
    this.active.set(id);
  }

  /** Resolves once the list shows what the request did. */
  async send<T>(request: Promise<T>): Promise<T> {
    const reply = await request;
    await this.list.now();
    return reply;
  }

  async loadPeople(): Promise<void> {
    this.people.set((await commenting.people(this.documentId)).people);
  }

  /** Scrolls the page to a thread's passage. */
  reveal(thread: string): void {
    this.active.set(thread);
    const passage = this.editor.view.dom.querySelector(passageSelector(thread));
    passage?.scrollIntoView({ block: "nearest" });
  }

  /** Gives the focus back to the text: at a thread's passage, if it has one. */
  leave(thread?: string): void {
    const { view, state } = this.editor;
    const passage = thread && passagesIn(state.doc).get(thread);
    if (passage) view.dispatch(state.tr.setSelection(TextSelection.create(state.doc, passage.to)));
    view.focus();
    if (passage) this.reveal(thread);
  }

  private keep(): void {
    const { state } = this.editor;
    const written = Object.entries(this.typed.get()).filter(([, text]) => text.trim());
    const typed = Object.fromEntries(written);
    const chosen = NEW in typed ? chosenPassage(state) : null;
    const passage = chosen && keptPassage(state.doc, chosen);
    this.unsent.keep(written.length > 0 ? { typed, passage } : null);
  }

  private restore({ typed, passage }: Kept): void {
    const { view, state } = this.editor;
    if (passage && !chosenPassage(state)) choosePassage(view, findPassage(state.doc, passage));
    for (const [box, text] of Object.entries(typed)) {
      this.type(box, joined(text, this.typed.get()[box] ?? ""));
    }
    const threads = this.threads.get();
    if (threads) this.adoptOrphans(threads);
  }

  private async load(): Promise<void> {
    const { threads } = await commenting.threads(this.documentId);
    this.adoptOrphans(threads);
    this.threads.set(threads);
    this.error.set(null);
  }

  /** The words typed in a thread that was deleted meanwhile move to the box for a new one. */
  private adoptOrphans(threads: CommentThread[]): void {
    const ids = new Set(threads.flatMap(({ id, comments }) => [id, ...comments.map((c) => c.id)]));
    for (const [box, text] of Object.entries(this.typed.get())) {
      const [, id] = box.split(" ");
      if (!id || ids.has(id)) continue;
      this.type(box, null);
      if (text.trim()) this.type(NEW, `${this.typed.get()[NEW] ?? ""}\n${text}`.trimStart());
    }
  }

  /**
   * Finds the thread at the cursor. Where passages overlap it takes the shortest, since a longer
   * one can be reached beside it.
   */
  private threadAtCursor(): string | null {
    const { doc, selection } = this.editor.state;
    const isOpen = (id: string) => this.threads.get()?.some((it) => it.id === id && !it.resolved);
    const found = [...new Set(threadsAt(selection.$from))].filter(isOpen);
    if (found.length < 2) return found[0] ?? null;
    const passages = passagesIn(doc);
    const size = (id: string) => passages.get(id)?.size ?? 0;
    return found.reduce((one, other) => (size(other) < size(one) ? other : one));
  }

  private readonly onCursor = () => {
    if (this.threads.get()?.length && this.editor.view.hasFocus()) {
      this.active.set(this.threadAtCursor());
    }
  };

  private readonly onClick = ({ target }: MouseEvent) => {
    if (!(target as Element).closest("[data-type=anchor]")) return;
    // On a phone the panel and the keyboard would leave no room for the text.
    if (this.editor.isEditable && matchMedia("(pointer: coarse)").matches) return;
    // The editor learns of the new cursor just after the click.
    setTimeout(() => {
      if (this.editor.isDestroyed || !this.editor.state.selection.empty) return;
      const thread = this.threadAtCursor();
      this.active.set(thread);
      if (thread) openView("panel", "comments");
    });
  };
}

export const commentsOf = oncePer(
  ({ info, provider, editor }: EditorContext) => new Comments(info.id, provider, editor),
);
