import { uuidv4 } from "lib0/random";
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
  /** This tab chooses it, so it can stop the run, or find it, with no reply from the server. */
  runId: string;
  /** The server is known to have the message. */
  isStored: boolean;
  /** Its request is on its way, and a stored thread may or may not have it. */
  isSending: boolean;
}

export const isElsewhere = (edit: Edit) => edit.title !== undefined;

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
  /** The runs that were stopped before the server was known to have them. They may yet start. */
  private readonly unwanted = new Set<string>();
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
    if (this.own && this.unstored().some(isUnderWay)) void this.giveUp(this.own);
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
    const { busy, messages } = this.thread.get();
    if (busy) return Promise.resolve();
    if (question.turn) this.unsent.release(question.turn);
    const earlier = messages.slice(0, messages.indexOf(question));
    const { action, run_id, ...turn } = question.turn ?? { replaces: question.id };
    const isSame = message === question.text;
    return this.run(
      { ...turn, message, ...(isSame && { action, run_id }) },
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
  protected async refresh(wasAway = false): Promise<boolean> {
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
    if (this.thread.get().busy) return;
    const unstored = this.unstored();
    const formerId = this.unsent.makeWayFor(turn.message);
    const triedId = turn.run_id ?? formerId;
    turn.run_id = triedId && !this.unwanted.has(triedId) ? triedId : uuidv4();
    const own: OwnTurn = {
      turn,
      stages: this.stagesOf(turn, selects),
      preparing: new AbortController(),
      runId: turn.run_id,
      isStored: false,
      isSending: true,
    };
    this.own = own;
    const question = entry({ ...shown, role: "user", text: turn.message, turn });
    const answer = entry({ role: "assistant", status: "streaming", live: { heardAt: Date.now() } });
    const kept = earlier.filter((message) => !unstored.includes(message));
    this.set({ messages: [...kept, question, answer] });
    await this.send(own);
  }

  private async send(own: OwnTurn): Promise<void> {
    const { turn, stages, runId } = own;
    const { signal } = own.preparing;
    let hasLeft = false;
    try {
      const chat = await stages.prepare(signal);
      const streams = await loadRunStream();
      signal.throwIfAborted();
      // From here on the request is not aborted: its end says when a Stop is sure to find the run.
      hasLeft = true;
      const { stream } = await streams.start(chat, turn);
      if (this.unwanted.has(runId)) {
        stream.close();
        return this.stopUnwanted(runId);
      }
      own.isSending = false;
      this.arrived(own);
      this.amendLast({ id: runId });
      if (this.isClosed) return stream.close();
      this.follow(runId, Date.now(), stream);
      void this.load();
    } catch (error) {
      if (this.unwanted.has(runId)) return this.stopUnwanted(runId);
      // Another conversation has this id, so the next try needs a new one.
      if (error instanceof Problem && error.status === 409) turn.run_id = null;
      await stages.failed();
      own.isSending = false;
      // The reply may be all that was lost.
      const looking = this.load();
      if (hasLeft) await looking;
      if (own.isStored || this.unwanted.has(runId)) return;
      const isStopped = signal.aborted && !hasLeft;
      this.amendLast(
        isStopped ? { status: "stopped" } : { status: "failed", error: toFailure(error) },
      );
    }
  }

  /** Shows at once that a message on its way is stopped, and stops its run if it has one. */
  private async giveUp(own: OwnTurn): Promise<void> {
    this.unwanted.add(own.runId);
    own.preparing.abort();
    own.isSending = false;
    this.amendLast({ status: "stopped" });
    await Promise.all([this.stopIfStarted(own.runId), own.stages.failed()]);
    await this.load();
  }

  private async stopUnwanted(runId: string): Promise<void> {
    await this.stopIfStarted(runId);
    await this.load();
  }

  /** If this fails, it is tried again with each stored thread in which the run is under way. */
  private async stopIfStarted(runId: string): Promise<void> {
    await api.stopRun(runId).catch((error) => console.warn("No run was stopped.", error));
  }

  private arrived(own: OwnTurn): void {
    own.isStored = true;
    own.stages.stored?.();
    this.unsent.release(own.turn);
  }

  /** Gives the question and the answer of the last turn, unless the server is known to have it. */
  private unstored(): Entry[] {
    return this.own && !this.own.isStored ? this.thread.get().messages.slice(-2) : [];
  }

  private show(stored: ChatMessage[], instructions: ThreadState["instructions"]): void {
    const { own } = this;
    const answer = stored.find(({ id }) => id === own?.runId);
    if (own && answer && !own.isStored) this.arrived(own);
    const running = stored.filter(isUnderWay);
    for (const { id } of running) if (this.unwanted.has(id)) void this.stopIfStarted(id);
    this.followOnly(running);
    // A message that never reached the server stays, so that it can be sent again.
    const messages = [...stored, ...this.unstored()];
    this.set({ loaded: true, error: null, messages, instructions });
    if (!own?.isStored || (answer && isUnderWay(answer))) return;
    this.own = null;
    own.stages.ended?.(answer);
  }

  protected loadFailed(error: unknown): void {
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
