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
}

/**
 * What a person has typed for a conversation, and the server does not have. It outlasts a reload,
 * after which a message that failed to arrive is back in the box, with its attachments.
 */
export class UnsentMessage {
  /** The text in the box. */
  readonly text = new Store("");
  /** The new wording of each question that is being reworded, by `rewordingKey`. */
  readonly rewordings = new Store<Record<string, string>>({});
  private readonly unsent: Unsent<Kept>;
  private readonly delivered = new WeakSet<Turn>();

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
      thread.subscribe(() => this.adoptOrphans()),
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

  /** Notes that the server has stored this turn's message. */
  arrived(turn: Turn): void {
    this.delivered.add(turn);
    this.keep();
  }

  private keep(): void {
    const { thread, pending } = this.conversation;
    const failed = thread.get().messages.filter((message) => this.isUndelivered(message));
    const text = [...failed.map((each) => each.text), this.text.get()].reduce(joined);
    const rewordings = this.rewordings.get();
    const attached = [
      ...failed.flatMap((each) => pending.takenAs(each.attachments)),
      ...pending.all.get(),
    ];
    const isEmpty = !text.trim() && attached.length + Object.keys(rewordings).length === 0;
    const files = new Map(attached.map(({ key, source }) => [key, source]));
    this.unsent.keep(isEmpty ? null : { text, rewordings }, files);
  }

  /**
   * Says whether this is a typed message that the server lacks. The message of a ready action or of
   * a comment's button was typed by nobody.
   */
  private isUndelivered({ turn }: Entry): boolean {
    return turn !== undefined && !turn.action && !turn.comment && !this.delivered.has(turn);
  }

  private restore({ text, rewordings }: Kept, files: Files): void {
    this.text.set(joined(text, this.text.get()));
    for (const [key, wording] of Object.entries(rewordings)) {
      this.reword(key, joined(wording, this.rewordings.get()[key] ?? ""));
    }
    this.conversation.pending.restore(files);
    this.adoptOrphans();
    this.keep();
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
