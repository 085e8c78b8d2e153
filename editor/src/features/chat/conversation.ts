import { api } from "../../api/api";
import type { RunStream } from "../../api/chatTurn";
import type { Attachment, Chat, ChatMessage, Edit, Turn } from "../../api/types";
import { toFailure } from "../../i18n/explain";
import { Problem } from "../../i18n/problem";
import { Store } from "../../state/store";
import type { BesideDocument } from "./besideDocument";
import { PendingAttachments } from "./composer/pendingAttachments";
import { UnsentMessage } from "./composer/unsentMessage";
import { type Entry, entry, isUnderWay, type ThreadState } from "./entries";
import { Follower, loadRunStream } from "./follower";

/** What the page around a conversation does at each stage of a turn that this tab asks for. */
export interface TurnStages {
  /** Completes the turn, and gives the chat to send it to. */
  prepare(signal: AbortSignal): Promise<Chat>;
  /** The server has the message. */
  stored?(): void;
  /** The message was not sent, or no reply said that it had arrived. */
  failed(): unknown;
  /** The run has ended, and is on screen. There is no answer if its turn has left the thread. */
  ended?(answer: ChatMessage | undefined): void;
}

/** A turn that this tab has asked for, until its run has ended. */
interface OwnTurn {
  turn: Turn;
  stages: TurnStages;
  preparing: AbortController;
  /** The ids of the messages that were there before, if the thread had loaded. */
  known: Set<string | undefined> | null;
  /** It is null until the server is known to have the message. */
  runId: string | null;
  /** Its request is on its way, and a stored thread may or may not have it. */
  isSending: boolean;
}

export const isElsewhere = (edit: Edit) => edit.title !== undefined;

/** The server keeps at least this much of the start of a long message. */
const START_KEPT = 100;

/** One person's thread: the server's copy, with what the streams of its runs have told since. */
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
  protected isClosed = false;
  private own: OwnTurn | null = null;
  /** It settles once the last message sent has a run, or has failed. */
  private sending = Promise.resolve();
  /** By the id of their run. */
  private readonly followers = new Map<string, Follower>();
  private loads = 0;

  /** `selects` says that the turn is about whatever is selected. */
  protected abstract stagesOf(turn: Turn, selects: boolean): TurnStages;

  /** Each stored thread that arrives, even if a newer one is on its way. */
  protected received(_messages: ChatMessage[], _wasAway: boolean) {}

  protected quote(): string | null {
    return null;
  }

  /** Loads the thread and follows its runs, until the returned function is called. They go on. */
  open(): () => void {
    this.isClosed = false;
    void this.load();
    const stopKeeping = this.unsent.open();
    return () => {
      stopKeeping();
      this.isClosed = true;
      this.own?.preparing.abort();
      this.followOnly([]);
    };
  }

  /** Stops the runs that are under way, and that of a message which is still being sent. */
  async stop(): Promise<void> {
    this.own?.preparing.abort();
    await this.sending;
    const running = this.thread.get().messages.filter(isUnderWay);
    await Promise.all(running.map(({ id }) => id && api.stopRun(id)));
    if (running.length > 0) await this.load();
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

  /** Shows the stored thread. Gives false if the server did not send it. */
  private async refresh(wasAway = false): Promise<boolean> {
    if (!this.chat) {
      this.set({ loaded: true });
      return true;
    }
    const load = ++this.loads;
    const isWanted = () => load === this.loads && !this.isClosed && !this.own?.isSending;
    try {
      const { messages, instructions } = await api.thread(this.chat);
      this.received(messages, wasAway);
      if (isWanted()) this.show(messages, instructions);
      return true;
    } catch (error) {
      if (isWanted()) this.loadFailed(error);
      return false;
    }
  }

  async load(wasAway = false): Promise<void> {
    await this.refresh(wasAway);
  }

  /** Resolves once the message has a run, or has failed. */
  protected async run(turn: Turn, earlier: Entry[], shown: Partial<Entry>, selects: boolean) {
    const { busy, loaded, messages } = this.thread.get();
    if (busy) return;
    const own: OwnTurn = {
      turn,
      stages: this.stagesOf(turn, selects),
      preparing: new AbortController(),
      known: loaded ? new Set(messages.map(({ id }) => id)) : null,
      runId: null,
      isSending: true,
    };
    this.own = own;
    const question = entry({ ...shown, role: "user", text: turn.message, turn });
    const answer = entry({ role: "assistant", status: "streaming", live: { heardAt: Date.now() } });
    this.set({ messages: [...earlier, question, answer] });
    this.sending = this.send(own);
    await this.sending;
  }

  private async send(own: OwnTurn): Promise<void> {
    const { turn, stages } = own;
    const { signal } = own.preparing;
    let hasLeft = false;
    try {
      const chat = await stages.prepare(signal);
      const streams = await loadRunStream();
      signal.throwIfAborted();
      // From here on the request is not aborted: its reply names the run that Stop must stop.
      hasLeft = true;
      const { id, stream } = await streams.start(chat, turn);
      own.isSending = false;
      this.arrived(own, id);
      this.amendLast({ id });
      if (this.isClosed) return stream.close();
      this.follow(id, Date.now(), stream);
      void this.load();
    } catch (error) {
      await stages.failed();
      own.isSending = false;
      // The reply may be all that was lost.
      const looking = this.load();
      if (hasLeft) await looking;
      if (own.runId) return;
      const isStopped = signal.aborted && !hasLeft;
      this.amendLast(
        isStopped ? { status: "stopped" } : { status: "failed", error: toFailure(error) },
      );
    }
  }

  private arrived(own: OwnTurn, runId: string): void {
    own.runId = runId;
    own.stages.stored?.();
    this.unsent.arrived(own.turn);
  }

  private show(stored: ChatMessage[], instructions: ThreadState["instructions"]): void {
    const { own } = this;
    if (own && !own.runId) this.lookFor(own, stored);
    // A message that never reached the server stays, so that it can be sent again.
    const unsent = own && !own.runId ? this.thread.get().messages.slice(-2) : [];
    this.followOnly(stored.filter(isUnderWay));
    this.set({ loaded: true, error: null, messages: [...stored, ...unsent], instructions });
    const answer = stored.find(({ id }) => id === own?.runId);
    if (!own?.runId || (answer && isUnderWay(answer))) return;
    this.own = null;
    own.stages.ended?.(answer);
  }

  /** Finds the run of a message that arrived though its request failed. */
  private lookFor(own: OwnTurn, stored: ChatMessage[]): void {
    const { known } = own;
    if (!known) return;
    const start = own.turn.message.slice(0, START_KEPT);
    const place = stored.findLastIndex(
      ({ id, role, text }) => role === "user" && !known.has(id) && text.startsWith(start),
    );
    const answer = place >= 0 && stored[place + 1];
    if (answer) this.arrived(own, answer.id);
  }

  private loadFailed(error: unknown): void {
    const { loaded, messages } = this.thread.get();
    const isGone = error instanceof Problem && error.code === "not_found";
    if (loaded && !isGone) {
      console.warn("The thread may be out of date.", error);
      return;
    }
    this.followOnly([]);
    this.set({ error, messages: messages.filter((each) => !(each.id && isUnderWay(each))) });
  }

  private followOnly(answers: ChatMessage[]): void {
    for (const [id, follower] of this.followers) {
      if (answers.some((answer) => answer.id === id)) continue;
      follower.close();
      this.followers.delete(id);
    }
    for (const { id, run } of answers) {
      if (run && !this.followers.has(id)) {
        this.follow(id, Math.min(Date.parse(run.started_at), Date.now()));
      }
    }
  }

  private follow(id: string, heardAt: number, stream?: RunStream): void {
    const listener = { changed: () => this.set({}), check: () => this.refresh() };
    this.followers.set(id, new Follower(id, { heardAt }, listener, stream));
  }

  private amendLast(fields: Partial<Entry>): void {
    const { messages } = this.thread.get();
    const last = messages.at(-1);
    if (last) this.set({ messages: [...messages.slice(0, -1), { ...last, ...fields }] });
  }

  private set(fields: Partial<ThreadState>): void {
    const state = { ...this.thread.get(), ...fields };
    const messages = state.messages.map((message) => {
      const live = this.followers.get(message.id ?? "")?.live;
      return live ? { ...message, live, text: live.soFar?.text ?? message.text } : message;
    });
    this.thread.set({ ...state, messages, busy: messages.some(isUnderWay) });
  }
}
