import type { Editor } from "@tiptap/core";
import { api } from "../api/api";
import { startTurn } from "../api/chatTurn";
import type { ChatMessage, Instruction, Progress, Turn } from "../api/types";
import { toFailure } from "../i18n/explain";
import { Edits } from "../review/edits";
import { changeName, Review } from "../review/review";
import { navigate } from "../shell/router";
import { Store } from "../shell/store";
import { forkOf } from "../suggesting/fork";
import type { Provider } from "../sync/provider";
import { holdSelection, selectedPassage, selectedQuote } from "./passage";

/** A message of the thread. One that the server has yet to list has no id. */
export interface Entry extends Omit<ChatMessage, "id"> {
  id?: string;
  /** For a question with no id: what to send to ask it again. */
  turn?: Turn;
  progress?: Progress;
}

interface Thread {
  loaded: boolean;
  error: unknown;
  messages: Entry[];
  instructions: Instruction[];
  busy: boolean;
}

const STORING_POLL_MS = 500;

const entry = (fields: Partial<Entry> & Pick<Entry, "role">): Entry => ({
  text: "",
  status: "complete",
  quote: null,
  error: null,
  edit: null,
  document: null,
  notices: [],
  manifest: null,
  ...fields,
});

/** One person's thread on one document. The server's copy replaces this one after each turn. */
export class Conversation {
  readonly thread = new Store<Thread>({
    loaded: false,
    error: null,
    messages: [],
    instructions: [],
    busy: false,
  });
  readonly edits: Edits;
  readonly review: Review;
  private running: AbortController | null = null;
  private loads = 0;
  private poll: number | undefined;
  /** Gives Ctrl+Z the last turn's edit, should its stream have been cut before telling of it. */
  private claimLastEdit: ((editId: string) => void) | null = null;

  constructor(
    private readonly documentId: string,
    readonly provider: Provider,
    readonly editor: Editor,
  ) {
    this.edits = new Edits(provider);
    this.review = new Review(documentId, editor, provider, this.edits);
  }

  /** Loads the thread and follows it, until the returned function is called. */
  open(): () => void {
    const { provider, edits, review } = this;
    // A page that opens on its local copy has yet to hear from the server.
    let wasAway = ["connecting", "offline"].includes(provider.status.get().save);
    const endings = [
      edits.listen(),
      review.open(),
      provider.status.subscribe(() => {
        const status = provider.status.get();
        const [save, writable] = [status.save, status.writable || status.suggesting];
        wasAway ||= save === "offline" || !writable;
        const needsThread = writable || this.thread.get().error !== null;
        if (!wasAway || save !== "saved" || !needsThread) return;
        wasAway = false;
        void this.load(true);
      }),
    ];
    void this.load();
    return () => {
      for (const end of endings) end();
      this.stop();
      this.loads++;
      clearTimeout(this.poll);
    };
  }

  stop(): void {
    this.running?.abort();
  }

  /** Sends a new message, about the selection if there is one. */
  ask(turn: Turn): Promise<void> {
    const { messages } = this.thread.get();
    return this.run(turn, messages, selectedQuote(this.editor.state), true);
  }

  /** Asks for a proposal that answers a thread of comments. */
  address(comment: string, message: string, quote: string | null): Promise<void> {
    return this.run({ message, comment }, this.thread.get().messages, quote, false);
  }

  /** Asks a question again, as it was or in other words, in place of its turn and the later ones. */
  askAgain(question: Entry, message = question.text): Promise<void> {
    const { messages } = this.thread.get();
    const earlier = messages.slice(0, messages.indexOf(question));
    const { action, ...turn } = question.turn ?? { replaces: question.id };
    const isSame = message === question.text;
    return this.run(
      { ...turn, message, ...(isSame && { action }) },
      earlier,
      question.quote,
      false,
    );
  }

  async forget(subject: string): Promise<void> {
    await api.forgetInstruction(this.documentId, subject);
    const instructions = this.thread.get().instructions.filter((each) => each.subject !== subject);
    this.set({ instructions });
  }

  async keep(answer: Entry & { id: string }): Promise<void> {
    const document = await api.keepAnswer(answer.id);
    const { messages } = this.thread.get();
    this.set({ messages: messages.map((m) => (m.id === answer.id ? { ...m, document } : m)) });
  }

  private async run(turn: Turn, earlier: Entry[], quote: string | null, selects: boolean) {
    if (this.running) return;
    const { provider, editor } = this;
    this.running = new AbortController();
    const { signal } = this.running;
    this.loads++;
    const question = entry({ role: "user", text: turn.message, quote, turn });
    let answer = entry({ role: "assistant", status: "streaming" });
    const amend = (fields: Partial<Entry>) => {
      answer = { ...answer, ...fields };
      this.set({ messages: [...earlier, question, answer], busy: true });
    };
    amend({});

    const release = holdSelection(editor);
    const claim = provider.history.awaitEdit();
    let isStored = false;
    try {
      try {
        await provider.whenSaved(signal);
      } finally {
        // As the server has it; and kept even offline, for a retry.
        if (selects) turn.selection = selectedPassage(editor.state);
      }
      turn.suggest = forkOf(editor.state) !== null;
      const follow = await startTurn(this.documentId, turn, provider.tab, signal);
      isStored = true;
      this.claimLastEdit = claim;
      await follow({
        text: ({ text }) => amend({ text: answer.text + text }),
        edit: (edit) => {
          amend({ edit });
          this.edits.learn(edit);
          if (edit.status === "applied") claim(edit.id);
          else {
            this.review.reveal(changeName(edit, 0));
            void this.review.refresh();
          }
        },
        progress: (progress) => amend({ progress }),
        document: (document) => amend({ document }),
        notice: (notice) => amend({ notices: [...answer.notices, notice] }),
        instructions: (kept) => this.set(kept),
      });
      amend({ status: "complete" });
    } catch (error) {
      amend(signal.aborted ? { status: "stopped" } : { status: "failed", error: toFailure(error) });
    }
    release(answer.status === "complete" || answer.edit !== null);
    this.running = null;
    if (editor.isDestroyed) return;
    if (isStored) await this.load();
    this.set({ busy: this.running !== null });
    // Whoever has gone back to typing is not taken away; the link is in the thread.
    if (answer.document && !editor.isDestroyed && !editor.view.hasFocus()) {
      await navigate(`/d/${answer.document.id}`);
    }
  }

  private async load(wasAway = false): Promise<void> {
    const load = ++this.loads;
    clearTimeout(this.poll);
    try {
      const { messages, instructions } = await api.thread(this.documentId);
      for (const { edit } of messages) {
        if (edit) this.edits[wasAway ? "catchUp" : "learn"](edit);
      }
      if (load !== this.loads || this.running) return;
      const unsent = wasAway ? this.unsentTurn(messages) : [];
      this.set({ loaded: true, error: null, messages: [...messages, ...unsent], instructions });
      const last = messages.at(-1);
      if (last?.edit?.status === "applied") this.claimLastEdit?.(last.edit.id);
      // A turn that was just stopped, or that runs in another tab, is still being stored.
      if (last?.status === "streaming") this.poll = setTimeout(() => this.load(), STORING_POLL_MS);
      else this.claimLastEdit = null;
    } catch (error) {
      if (load === this.loads && !this.thread.get().loaded) this.set({ error });
    }
  }

  /** A message that never reached the server stays, so that it can be sent again. */
  private unsentTurn(stored: ChatMessage[]): Entry[] {
    const last = this.thread.get().messages.slice(-2);
    return last[0]?.turn && last[0].text !== stored.at(-2)?.text ? last : [];
  }

  private set(fields: Partial<Thread>): void {
    this.thread.set({ ...this.thread.get(), ...fields });
  }
}
