import { attachments, type NewAttachment } from "../api/conversations";
import { words } from "../i18n/language";
import { notify } from "../shell/notices";
import { Store } from "../shell/store";

const MOST = 50;

/** Until it has `read` or `error`, the server is reading it. */
export interface Pending {
  key: number;
  /** A file, or a paste. */
  source: File | string;
  read?: NewAttachment;
  error?: unknown;
}

/** What is to go with the next message. */
export class PendingAttachments {
  readonly all = new Store<Pending[]>([]);
  private lastKey = 0;
  /** One at a time, in the order in which they came. */
  private reading = Promise.resolve();

  add(sources: (File | string)[]): void {
    if (this.all.get().length + sources.length > MOST) {
      const { tooMany, importInstead } = words().attachments;
      notify({ tone: "warning", title: tooMany(MOST), lines: [importInstead] });
      return;
    }
    for (const source of sources) {
      const pending = { key: ++this.lastKey, source };
      this.all.set([...this.all.get(), pending]);
      this.reading = this.reading.then(() => this.read(pending));
    }
  }

  remove({ key, read }: Pending): void {
    this.all.set(this.all.get().filter((each) => each.key !== key));
    // The server drops it by itself after a day.
    if (read)
      attachments.remove(read.id).catch((error) => console.warn("An attachment is left.", error));
  }

  async whenRead(): Promise<void> {
    while (this.all.get().some(({ read, error }) => !read && !error)) await this.reading;
  }

  /** Hands them over if they were all read; or else null, and they stay. */
  take(): NewAttachment[] | null {
    const taken = this.all.get().flatMap(({ read }) => read ?? []);
    if (taken.length < this.all.get().length) return null;
    this.all.set([]);
    return taken;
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
