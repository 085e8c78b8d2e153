import { uuidv4 } from "lib0/random";
import * as Y from "yjs";
import type { AppliedTemplate } from "../../api/templates";
import type { DocumentInfo } from "../../api/types";
import { Store } from "../../state/store";
import type { Owed } from "../outbox";
import type { StoredChange } from "../unconfirmed";
import { assemble } from "./assemble";
import {
  type Branch,
  type Copy,
  type CopyStore,
  copyKey,
  type Database,
  TABLES,
  type Unsaved,
} from "./copyStore";
import { declareOpen, openTabs } from "./openTabs";

/** What the server has too is written at leisure. */
const LEISURE_MS = 500;
const RETRY_MS = 5000;
const MOST_ROWS = 500;
const PAUSE_BEFORE_COMPACTING_MS = 2000;

/** One row replaces this tab's, except those up to the key `sparing`. */
interface Compaction {
  sparing: number | null;
}

export type Trouble = "unavailable" | "full";

const isEmpty = ({ text, reports, changes, recovered = [] }: Unsaved) =>
  !text && reports.length + changes.length + recovered.length === 0;

/**
 * Gives the unsaved branches of one tab. A tab that is still open may send its changes at any time.
 */
function branchesOf({ text, branches, tab }: Unsaved & { tab: string }, isOpen: boolean): Branch[] {
  if (!text) return [];
  if (!branches) return [{ tab, loaded: 0, changes: null }];
  const shared = (change: StoredChange) => (isOpen ? { ...change, mayBeHeld: true } : change);
  return branches.map((branch) => ({ ...branch, changes: branch.changes?.map(shared) ?? null }));
}

/**
 * A document as one tab keeps it in the browser. Tabs add rows to one log, and each replaces only
 * rows that its own document holds, so none can lose another's.
 */
export class LocalCopy {
  readonly doc = new Y.Doc();
  readonly tab = uuidv4();
  readonly trouble = new Store<Trouble | null>(null);
  /** At first, what closed tabs have left. */
  unsaved: Unsaved = { text: false, reports: [], changes: [] };
  private record: Copy;
  private readonly key: string;
  private rows: number[] = [];
  /** The key of the last row that there was when this tab opened the copy. */
  private loaded = 0;
  private unwritten: Uint8Array[] = [];
  private isRecordStale = true;
  private isStored = false;
  /** Rows were lost or never written, so the next one must be the whole document. */
  private hasGap = false;
  private isWanted = true;
  private isDue = false;
  private writes = 0;
  private timer: number | undefined;
  private compactionTimer: number | undefined;
  private release = () => {};
  private readonly life = new AbortController();

  private constructor(
    readonly copyStore: CopyStore | null,
    info: DocumentInfo,
  ) {
    this.key = copyKey(info);
    this.record = { info, look: null };
  }

  /**
   * Opens this browser's copy of a document. Where the browser keeps nothing, the copy is empty and
   * has `trouble`.
   */
  static async open(copyStore: CopyStore, info: DocumentInfo): Promise<LocalCopy> {
    const copy = new LocalCopy(copyStore, info);
    await copy.load(copyStore).catch((error: unknown) => copy.fail(error));
    const { signal } = copy.life;
    document.addEventListener("visibilitychange", () => copy.write(), { signal });
    return copy;
  }

  /** Makes a guest's copy, which leaves nothing in the browser. */
  static inMemory(info: DocumentInfo): LocalCopy {
    return new LocalCopy(null, info);
  }

  get info(): DocumentInfo {
    return this.record.info;
  }

  get look(): AppliedTemplate | null {
    return this.record.look;
  }

  get hasContent(): boolean {
    return this.doc.store.clients.size > 0;
  }

  get owed(): Owed {
    const { text, reports, branches = [], recovered = [] } = this.unsaved;
    const textChanges = branches.flatMap(({ changes }) => changes ?? []);
    return { text, textChanges, reports, recovered };
  }

  setOwed({ textChanges, ...rest }: Owed): void {
    const branches = [{ tab: this.tab, loaded: this.loaded, changes: textChanges }];
    this.setUnsaved({ ...rest, branches });
  }

  /** Says whether the tab could be closed now, and lose nothing. */
  get isKept(): boolean {
    return !this.trouble.get() && !this.hasGap && !this.isDue && this.writes === 0;
  }

  add(update: Uint8Array, source: "typed here" | "from the server"): void {
    if (!this.copyStore) return;
    this.unwritten.push(update);
    if (source === "typed here") this.writeAtOnce();
    else this.writeIn(LEISURE_MS);
  }

  setUnsaved(part: Partial<Unsaved>): void {
    const next = { ...this.unsaved, ...part };
    if (JSON.stringify(next) === JSON.stringify(this.unsaved)) return;
    this.unsaved = next;
    this.writeAtOnce();
  }

  /** Stores what the list and the page need without the server. */
  note({
    look = this.look,
    ...info
  }: Partial<DocumentInfo> & { look?: AppliedTemplate | null }): void {
    this.record = { info: { ...this.info, ...info }, look };
    this.isRecordStale = true;
    this.writeIn(LEISURE_MS);
  }

  /** An unwanted copy leaves the browser, unless another tab has something unsaved in it. */
  setWanted(isWanted: boolean): void {
    if (isWanted === this.isWanted) return;
    this.isWanted = isWanted;
    if (isWanted) this.writeIn(LEISURE_MS);
    else this.copyStore?.remove(this.info, "if saved").catch((error: unknown) => this.fail(error));
  }

  /** Gives up what is unsaved. The page must then open the document anew. */
  async discard(): Promise<void> {
    this.life.abort();
    if (this.isStored) await this.copyStore?.remove(this.info, "anyway");
  }

  async close(): Promise<void> {
    const written = this.write();
    this.life.abort();
    clearTimeout(this.compactionTimer);
    await written;
    this.release();
  }

  private async load(copyStore: CopyStore): Promise<void> {
    const { key, tab, doc } = this;
    this.release = await declareOpen(tab);
    const [database, open] = await Promise.all([copyStore.database(), openTabs()]);
    const step = database.transaction(TABLES, "readwrite");
    const updates = step.objectStore("updates");
    const unsaved = step.objectStore("unsaved");
    const [record, rows, stored, others] = await Promise.all([
      step.objectStore("copies").get(key),
      updates.index("copy").getAllKeys(key),
      updates.index("copy").getAll(key),
      unsaved.index("copy").getAll(key),
    ]);
    const left = others.filter((other) => !open.has(other.tab));
    const taken = {
      // An open tab sends its own text, but it shows here too, and is not saved either.
      text: others.some(({ text }) => text),
      reports: left.flatMap(({ reports }) => reports),
      changes: left.flatMap(({ changes }) => changes),
      typedOver: others.flatMap(({ typedOver = [] }) => typedOver),
      branches: others.flatMap((other) => branchesOf(other, open.has(other.tab))),
      recovered: left.flatMap(({ recovered = [] }) => recovered),
    };
    await Promise.all([
      ...left.map((other) => unsaved.delete(other.tab)),
      isEmpty(taken) || unsaved.put({ ...taken, copy: key, tab }),
      step.done,
    ]);
    const byKey = new Map(stored.map((row, at) => [rows[at] as number, row]));
    const { changes, recovered, wasRepaired } = assemble(doc, byKey, taken.branches);
    if (wasRepaired) this.unwritten.push(Y.encodeStateAsUpdate(doc));
    this.record.look = record?.look ?? null;
    this.isStored = record !== undefined;
    this.rows = rows;
    this.loaded = rows.at(-1) ?? 0;
    this.unsaved = {
      ...taken,
      branches: [{ tab, loaded: this.loaded, changes }],
      recovered: [...taken.recovered, ...recovered],
    };
  }

  private writeAtOnce(): void {
    if (this.trouble.get()) this.writeIn(RETRY_MS);
    else if (!this.isDue) queueMicrotask(() => this.write());
    this.isDue = true;
  }

  private writeIn(delay: number): void {
    this.timer ??= setTimeout(() => this.write(), this.trouble.get() ? RETRY_MS : delay);
  }

  /** Stores what is waiting. A failure shows in `trouble`. */
  async write(compaction?: Compaction): Promise<void> {
    clearTimeout(this.timer);
    this.timer = undefined;
    this.isDue = false;
    if (!this.copyStore || this.life.signal.aborted || !this.isWanted || !this.hasContent) return;
    this.writes++;
    try {
      await this.writeTo(await this.copyStore.database(), compaction);
      if (!this.hasGap) this.trouble.set(null);
    } catch (error) {
      this.fail(error);
    } finally {
      this.writes--;
    }
    if (this.hasGap) this.writeIn(0);
    clearTimeout(this.compactionTimer);
    if (this.rows.length <= MOST_ROWS || this.trouble.get()) return;
    this.compactionTimer = setTimeout(() => this.compact(), PAUSE_BEFORE_COMPACTING_MS);
  }

  /**
   * Replaces many rows with one. Another tab's unsaved text needs the rows as that tab saw them, so
   * those are spared.
   */
  private async compact(): Promise<void> {
    const tabs = (await this.copyStore?.unsaved()) ?? [];
    const others = tabs.filter(({ copy, tab }) => copy === this.key && tab !== this.tab);
    const loaded = others.flatMap((other) => branchesOf(other, false)).map(({ loaded }) => loaded);
    await this.write({ sparing: loaded.length > 0 ? Math.max(this.loaded, ...loaded) : null });
  }

  /** Writes in one transaction, asked for in one go, so that it outlives a tab that closes. */
  private async writeTo(database: Database, compaction?: Compaction): Promise<void> {
    const { key, tab, unsaved, isStored } = this;
    const isWhole = compaction !== undefined || this.hasGap;
    const sparing = compaction?.sparing ?? null;
    const fresh = this.unwritten.splice(0);
    if (isWhole) fresh.splice(0, fresh.length, Y.encodeStateAsUpdate(this.doc));
    const spared = isWhole ? this.rows.filter((row) => row <= (sparing ?? 0)) : this.rows;
    const replaced = this.rows.splice(spared.length);
    const step = database.transaction(TABLES, "readwrite");
    const copies = step.objectStore("copies");
    const updates = step.objectStore("updates");
    const tabs = step.objectStore("unsaved");
    const requests = Promise.all([
      copies.getKey(key),
      Promise.all(
        fresh.map((data) =>
          updates.add({ copy: key, data, tab: isWhole && sparing === null ? undefined : tab }),
        ),
      ),
      ...replaced.map((row) => updates.delete(row)),
      (isWhole || this.isRecordStale) && copies.put(this.record, key),
      isEmpty(unsaved) ? tabs.delete(tab) : tabs.put({ ...unsaved, copy: key, tab }),
      step.done,
    ]);
    step.commit();
    this.isStored = true;
    this.isRecordStale = this.hasGap = false;
    const [found, rows] = await requests;
    this.rows.push(...rows);
    // Another tab, or the browser, has removed the copy.
    if (isStored && !found && !isWhole) this.hasGap = true;
  }

  private fail(error: unknown): void {
    if (!this.trouble.get()) console.warn("The document is not kept in this browser.", error);
    this.hasGap = true;
    this.unwritten = [];
    this.trouble.set(
      (error as Error | null)?.name === "QuotaExceededError" ? "full" : "unavailable",
    );
  }
}
