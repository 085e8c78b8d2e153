import { uuidv4 } from "lib0/random";
import { attachments, type NewAttachment } from "../../../api/conversations";
import { isOutOfReach } from "../../../api/request";
import type { Attachment } from "../../../api/types";
import type { Files } from "../../../core/offline/unsent";
import { Store } from "../../../state/store";
import { notify } from "../../../ui/notices";
import { words } from "../words";

const MOST = 50;

/** Until it has `read` or `error`, the server is reading it. */
export interface Pending {
  key: string;
  /** A file, or a paste. */
  source: File | string;
  read?: NewAttachment;
  error?: unknown;
}

/** What is to go with the next message. */
export class PendingAttachments {
  readonly all = new Store<Pending[]>([]);
  /** Those that went with a message, which may yet fail to arrive. */
  private taken: Pending[] = [];
  /** One at a time, in the order in which they came. */
  private reading = Promise.resolve();

  add(sources: (File | string)[]): void {
    if (this.all.get().length + sources.length > MOST) {
      const { tooMany, importInstead } = words().attachments;
      notify({ tone: "warning", title: tooMany(MOST), lines: [importInstead] });
      return;
    }
    this.restore(new Map(sources.map((source) => [uuidv4(), source])));
  }

  /** Adds files under their keys. They are read anew, since the server keeps them only a day. */
  restore(files: Files): void {
    for (const [key, source] of files) {
      const pending = { key, source };
      this.all.set([...this.all.get(), pending]);
      this.readInTurn(pending);
    }
  }

  remove({ key, read }: Pending): void {
    this.all.set(this.all.get().filter((each) => each.key !== key));
    // The server drops it by itself after a day.
    if (read)
      attachments.remove(read.id).catch((error) => console.warn("An attachment is left.", error));
  }

  /** Tries again with those that failed only because the server was out of reach. */
  retry(): void {
    for (const failed of this.all.get().filter(({ error }) => isOutOfReach(error))) {
      const pending = { key: failed.key, source: failed.source };
      this.all.set(this.all.get().map((each) => (each === failed ? pending : each)));
      this.readInTurn(pending);
    }
  }

  async whenRead(): Promise<void> {
    this.retry();
    while (this.all.get().some(({ read, error }) => !read && !error)) await this.reading;
  }

  /** Hands them over if they were all read; or else null, and they stay. */
  take(): NewAttachment[] | null {
    const taken = this.all.get().flatMap(({ read }) => read ?? []);
    if (taken.length < this.all.get().length) return null;
    this.taken.push(...this.all.get());
    this.all.set([]);
    return taken;
  }

  /** Returns what these attachments of a message were read from. */
  takenAs(sent: Attachment[]): Pending[] {
    return this.taken.filter(({ read }) => sent.some(({ id }) => id === read?.id));
  }

  /** Takes back the attachments of a message that failed, so that they go with another. */
  putBack(sent: Attachment[]): void {
    const back = this.takenAs(sent);
    this.taken = this.taken.filter((each) => !back.includes(each));
    this.all.set([...back, ...this.all.get()]);
  }

  private readInTurn(pending: Pending): void {
    this.reading = this.reading.then(() => this.read(pending));
  }

  private async read(pending: Pending): Promise<void> {
    const isWanted = () => this.all.get().includes(pending);
    if (!isWanted()) return;
    const done: Pending = await attachments.add(pending.source).then(
      (read) => ({ ...pending, read }),
      (error: unknown) => ({ ...pending, error }),
    );
    if (isWanted()) this.all.set(this.all.get().map((each) => (each === pending ? done : each)));
    else this.remove(done);
  }
}
