import { api } from "../../api/api";
import { startTurn } from "../../api/chatTurn";
import type { Attachment, Chat, ChatMessage, Edit, Turn } from "../../api/types";
import { toFailure } from "../../i18n/explain";
import { Store } from "../../state/store";
import type { BesideDocument } from "./besideDocument";
import { PendingAttachments } from "./composer/pendingAttachments";
import { UnsentMessage } from "./composer/unsentMessage";
import type { Entry, ThreadState } from "./entries";

/** What the page around a conversation does at each stage of one turn. */
export interface TurnStages {
  /** Completes the turn, and gives the chat to send it to. */
  prepare(signal: AbortSignal): Promise<Chat>;
  /** The server has the message. */
  stored(): void;
  /** The turn made an edit of the open document. */
  edited?(edit: Edit): void;
  ended(answer: Entry, isStored: boolean): unknown;
  /** The stored thread is on screen. */
  shown?(answer: Entry): unknown;
}

export const isElsewhere = (edit: Edit) => edit.title !== undefined;

const STORING_POLL_MS = 500;

const entry = (fields: Partial<Entry> & Pick<Entry, "role">): Entry => ({
  text: "",
  status: "complete",
  quote: null,
  error: null,
  run: null,
  unchanged: false,
  edit: null,
  document: null,
  attachments: [],
  citations: [],
  memories: [],
  notices: [],
  manifest: null,
  ...fields,
});

/** One person's thread. The server's copy replaces this one after each turn. */
export abstract class Conversation {
  readonly thread = new Store<ThreadState>({
    loaded: false,
    error: null,
    messages: [],
    instructions: [],
    busy: false,
  });
  readonly pending = new PendingAttachments();
  readonly unsent: UnsentMessage = new UnsentMessage(this);
  /** Its own id or its document's; null until the server has heard of it. */
  abstract readonly id: string | null;
  /** The document that is open beside it, if one is. */
  abstract readonly beside: BesideDocument | null;
  /** Where the server has the thread; null until there is one. */
  protected abstract chat: Chat | null;
  private running: AbortController | null = null;
  private loads = 0;
  private poll: number | undefined;
  private isClosed = false;

  /** `selects` says that the turn is about whatever is selected. */
  protected abstract stagesOf(turn: Turn, selects: boolean): TurnStages;

  /** Each stored thread that arrives; it `isShown` unless a newer one is on its way. */
  protected received(_messages: ChatMessage[], _how: { wasAway: boolean; isShown: boolean }) {}

  protected quote(): string | null {
    return null;
  }

  /** Loads the thread and follows it, until the returned function is called. */
  open(): () => void {
    this.isClosed = false;
    void this.load();
    const stopKeeping = this.unsent.open();
    return () => {
      stopKeeping();
      this.isClosed = true;
      this.stop();
      this.loads++;
      clearTimeout(this.poll);
    };
  }

  stop(): void {
    this.running?.abort();
  }

  /** Sends a new message, about the selection if there is one. */
  ask(turn: Turn, attachments: Attachment[] = []): Promise<void> {
    const whole = { ...turn, attachments: attachments.map(({ id }) => id) };
    return this.run(whole, this.thread.get().messages, { quote: this.quote(), attachments }, true);
  }

  /**
   * Asks a question again, as it was or in other words, in place of its turn and the later ones.
   */
  askAgain(question: Entry, message = question.text): Promise<void> {
    const { messages } = this.thread.get();
    const earlier = messages.slice(0, messages.indexOf(question));
    const { action, ...turn } = question.turn ?? { replaces: question.id };
    const isSame = message === question.text;
    return this.run(
      { ...turn, message, ...(isSame && { action }) },
      earlier,
      { quote: question.quote, attachments: question.attachments },
      false,
    );
  }

  async forget(subject: string): Promise<void> {
    if (this.chat) await api.forgetInstruction(this.chat, subject);
    const instructions = this.thread
      .get()
      .instructions.filter((instruction) => instruction.subject !== subject);
    this.set({ instructions });
  }

  async keep(answer: Entry & { id: string }): Promise<void> {
    const document = await api.keepAnswer(answer.id);
    const { messages } = this.thread.get();
    this.set({ messages: messages.map((m) => (m.id === answer.id ? { ...m, document } : m)) });
  }

  protected async run(turn: Turn, earlier: Entry[], shown: Partial<Entry>, selects: boolean) {
    if (this.running) return;
    this.running = new AbortController();
    const { signal } = this.running;
    this.loads++;
    const question = entry({ ...shown, role: "user", text: turn.message, turn });
    let answer = entry({ role: "assistant", status: "streaming" });
    const amend = (fields: Partial<Entry>) => {
      answer = { ...answer, ...fields };
      this.set({ messages: [...earlier, question, answer], busy: true });
    };
    amend({});

    const stages = this.stagesOf(turn, selects);
    let isStored = false;
    try {
      const follow = await startTurn(await stages.prepare(signal), turn, signal);
      isStored = true;
      stages.stored();
      this.unsent.arrived(turn);
      await follow({
        text: ({ text }) => amend({ text: answer.text + text }),
        edit: (edit) => {
          amend({ edit });
          if (!isElsewhere(edit)) stages.edited?.(edit);
        },
        citations: ({ citations }) => amend({ citations }),
        memory: (memory) => amend({ memories: [...answer.memories, memory] }),
        progress: (progress) => amend({ progress }),
        document: (document) => amend({ document }),
        notice: (notice) => amend({ notices: [...answer.notices, notice] }),
        instructions: (kept) => this.set(kept),
      });
      amend({ status: "complete" });
    } catch (error) {
      amend(signal.aborted ? { status: "stopped" } : { status: "failed", error: toFailure(error) });
    }
    await stages.ended(answer, isStored);
    this.running = null;
    if (this.isClosed) return;
    if (isStored) await this.load();
    this.set({ busy: this.running !== null });
    await stages.shown?.(answer);
  }

  async load(wasAway = false): Promise<void> {
    if (!this.chat) return this.set({ loaded: true });
    const load = ++this.loads;
    clearTimeout(this.poll);
    try {
      const { messages, instructions } = await api.thread(this.chat);
      const isShown = load === this.loads && !this.running;
      this.received(messages, { wasAway, isShown });
      if (!isShown) return;
      const unsent = wasAway ? this.unsentTurn(messages) : [];
      this.set({ loaded: true, error: null, messages: [...messages, ...unsent], instructions });
      // A turn that was just stopped, or that runs in another tab, is still being stored.
      if (messages.at(-1)?.status === "streaming") {
        this.poll = setTimeout(() => this.load(), STORING_POLL_MS);
      }
    } catch (error) {
      if (load === this.loads && !this.thread.get().loaded) this.set({ error });
    }
  }

  /** A message that never reached the server stays, so that it can be sent again. */
  private unsentTurn(stored: ChatMessage[]): Entry[] {
    const last = this.thread.get().messages.slice(-2);
    return last[0]?.turn && last[0].text !== stored.at(-2)?.text ? last : [];
  }

  private set(fields: Partial<ThreadState>): void {
    this.thread.set({ ...this.thread.get(), ...fields });
  }
}
