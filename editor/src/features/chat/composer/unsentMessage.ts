import type { Turn } from "../../../api/types";
import { type Files, joined, Unsent } from "../../../core/offline/unsent";
import { Store } from "../../../state/store";
import type { Entry, ThreadState } from "../entries";
import type { PendingAttachments } from "./pendingAttachments";

/** The parts of a conversation that its unsent message follows. */
interface Followed {
  readonly id: string | null;
  readonly thread: Store<ThreadState>;
  readonly pending: PendingAttachments;
}

interface Kept {
  text: string;
  rewordings: Record<string, string>;
  tried?: Record<string, string>;
}

/**
 * What a person has typed for a conversation, and the server does not have. It outlasts a reload,
 * after which a message that failed to arrive is back in the box, with its attachments. So it is
 * when another message is sent.
 */
export class UnsentMessage {
  /** The text in the box. */
  readonly text = new Store("");
  /** The new wording of each question that is being reworded, by `rewordingKey`. */
  readonly rewordings = new Store<Record<string, string>>({});
  private readonly unsent: Unsent<Kept>;
  private readonly released = new WeakSet<Turn>();
  /** The messages that are back in the box and may have arrived all the same, by their run's id. */
  private readonly tried = new Map<string, string>();

  constructor(private readonly conversation: Followed) {
    this.unsent = new Unsent("message", () => conversation.id ?? "new");
  }

  /** Restores what a closed tab left, and keeps each change until the result is called. */
  open(): () => void {
    const { thread, pending } = this.conversation;
    // Sending empties the box just before it adds to the thread, and is kept as one change.
    const keepSoon = () => queueMicrotask(() => this.keep());
    const stores = [this.text, this.rewordings, pending.all, thread];
    const endings = [
      this.unsent.open((left, files) => this.restore(left, files)),
      thread.subscribe(() => this.agreeWithThread()),
      ...stores.map((store) => store.subscribe(keepSoon)),
    ];
    return () => {
      for (const end of endings) end();
    };
  }

  /** Keeps the new wording of a question. Null closes the question's box. */
  reword(key: string, text: string | null): void {
    const { [key]: _, ...others } = this.rewordings.get();
    this.rewordings.set(text === null ? others : { ...others, [key]: text });
  }

  /** Stops keeping this turn's message: the server has stored it, or it is being asked again. */
  release(turn: Turn): void {
    this.released.add(turn);
    queueMicrotask(() => this.keep());
  }

  /**
   * Puts the messages that failed back in the box, since a new one takes their place in the thread.
   * Returns the id under which the new one's words were sent before, if they were.
   */
  makeWayFor(message: string): string | undefined {
    for (const { text, turn, attachments } of this.undelivered()) {
      if (turn.run_id) this.tried.set(turn.run_id, text);
      if (text !== message) this.text.set(joined(text, this.text.get()));
      this.conversation.pending.putBack(attachments);
      this.release(turn);
    }
    const [formerId] = [...this.tried].findLast(([, text]) => text === message) ?? [];
    if (formerId) this.tried.delete(formerId);
    return formerId;
  }

  private keep(): void {
    const { pending } = this.conversation;
    const failed = this.undelivered();
    const text = [...failed.map((each) => each.text), this.text.get()].reduce(joined);
    const tried = Object.fromEntries([...this.tried].filter(([, words]) => text.includes(words)));
    for (const { turn } of failed) if (turn.run_id) tried[turn.run_id] = turn.message;
    const rewordings = this.rewordings.get();
    const attached = [
      ...failed.flatMap((each) => pending.takenAs(each.attachments)),
      ...pending.all.get(),
    ];
    const isEmpty = !text.trim() && attached.length + Object.keys(rewordings).length === 0;
    const files = new Map(attached.map(({ key, source }) => [key, source]));
    this.unsent.keep(isEmpty ? null : { text, rewordings, tried }, files);
  }

  /**
   * Gives the typed messages that the server lacks. The message of a ready action or of a comment's
   * button was typed by nobody, and neither was a stored question that is asked again as it is.
   */
  private undelivered(): (Entry & { turn: Turn })[] {
    const { messages } = this.conversation.thread.get();
    return messages.flatMap(({ turn, ...message }) => {
      if (!turn || turn.action || turn.comment || this.released.has(turn)) return [];
      const replaced = turn.replaces && messages.find(({ id }) => id === turn.replaces);
      return replaced && replaced.text === turn.message ? [] : { ...message, turn };
    });
  }

  private restore({ text, rewordings, tried = {} }: Kept, files: Files): void {
    this.text.set(joined(text, this.text.get()));
    for (const [id, words] of Object.entries(tried)) this.tried.set(id, words);
    for (const [key, wording] of Object.entries(rewordings)) {
      this.reword(key, joined(wording, this.rewordings.get()[key] ?? ""));
    }
    this.conversation.pending.restore(files);
    this.agreeWithThread();
    this.keep();
  }

  private agreeWithThread(): void {
    this.dropArrived();
    this.adoptOrphans();
  }

  /** A message that the thread turns out to have leaves the box, unless it was changed there. */
  private dropArrived(): void {
    const { messages } = this.conversation.thread.get();
    for (const [id, words] of this.tried) {
      if (!messages.some((message) => message.id === id)) continue;
      this.tried.delete(id);
      const padded = `\n\n${this.text.get()}\n\n`;
      this.text.set(padded.replace(`\n\n${words}\n\n`, "\n\n").slice(2, -2));
    }
  }

  /** The new wording of a question that has left the thread moves to the box. */
  private adoptOrphans(): void {
    const { loaded, messages } = this.conversation.thread.get();
    for (const [key, wording] of Object.entries(this.rewordings.get())) {
      if (!loaded || messages.some((message) => rewordingKey(message) === key)) continue;
      this.text.set(joined(this.text.get(), wording));
      this.reword(key, null);
    }
  }
}

/**
 * Gives the key of a question's new wording. A question that the server has yet to list has no id,
 * and goes by its words.
 */
export const rewordingKey = (question: Entry) => question.id ?? question.text;
