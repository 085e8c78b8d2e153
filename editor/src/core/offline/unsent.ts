import { uuidv4 } from "lib0/random";
import { remembered } from "../../state/store";
import { declareOpen, openTabs } from "../../sync/offline/openTabs";
import {
  holderOf,
  type KeptFile,
  recordName,
  recordNames,
  withFiles,
} from "../../sync/offline/unsentRecords";
import { notifyError } from "../../ui/notices";
import { guardLeaving } from "../../ui/router";
import { signedInUser } from "../account/account";
import { words } from "../words";

export type UnsentKind = "comments" | "message" | "suggestions" | "images" | "instructions";
export type Files = ReadonlyMap<string, KeptFile>;

/** Puts back in the page what a closed one left. It must `keep` the result before it returns. */
type Restore<T> = (left: T, files: Files) => void;

/** Says whether this browser holds something of this kind, in an open tab or from a closed one. */
export function hasUnsent(kind: UnsentKind, place: string): boolean {
  const user = signedInUser();
  return user !== null && recordNames(user.id, place, kind).length > 0;
}

/**
 * Joins two texts that were typed for one box. One that the other already holds is not repeated.
 */
export function joined(one: string, other: string): string {
  if (other.includes(one)) return other;
  return one.includes(other) ? one : `${one}\n\n${other}`;
}

/**
 * Keeps what one part of a page has not sent, for the account that is signed in. Each tab has a
 * record of its own, and takes over those of closed tabs. If the browser cannot keep it, the page
 * asks before it is left.
 */
export class Unsent<T> {
  /** Settles once `open` has put back all that it could. */
  restored = Promise.resolve();
  private readonly accountId = signedInUser()?.id;
  private readonly holder = uuidv4();
  private name: string | null = null;
  private isRecordKept = true;
  private areFilesKept = true;
  private readonly storedFiles = new Set<string>();
  private writing = Promise.resolve();
  private writes = 0;

  constructor(
    private readonly kind: UnsentKind,
    /** Gives the id of the document, the conversation or the project. */
    private readonly place: () => string,
  ) {}

  /** Says whether the tab could be closed now, and lose nothing. */
  get isKept(): boolean {
    return this.isRecordKept && this.areFilesKept && this.writes === 0;
  }

  /** Restores what closed tabs left, and holds this tab's record until the result is called. */
  open(restore: Restore<T>): () => void {
    const life = new AbortController();
    const { signal } = life;
    addEventListener("beforeunload", (event) => this.isKept || event.preventDefault(), { signal });
    const stopGuarding = guardLeaving(async () => {
      await this.writing;
      return this.isKept || confirm(words().offline.leaveUnkept);
    });
    const declared = declareOpen(this.holder);
    this.restored = declared
      .then(() => this.takeOver(restore, signal))
      .catch((error: unknown) => notifyError(words().offline.notRestored, error));
    return () => {
      life.abort();
      stopGuarding();
      void declared.then((release) => release());
    };
  }

  /** Replaces what is kept. Null means that nothing is unsent. A file's key is unique to it. */
  keep(value: T | null, files: Files = new Map()): void {
    const { accountId } = this;
    // Nothing may be written after signing out has erased it all.
    if (!accountId || signedInUser()?.id !== accountId) return;
    const name = recordName(accountId, this.place(), this.kind, this.holder);
    if (this.name && this.name !== name) remembered(this.name).set(null);
    this.name = name;
    const record = value === null ? null : JSON.stringify({ value, files: [...files.keys()] });
    remembered(name).set(record);
    this.isRecordKept = remembered(name).get() === record;
    this.keepFiles(accountId, files);
  }

  private keepFiles(accountId: string, files: Files): void {
    const { storedFiles } = this;
    const added = [...files].filter(([key]) => !storedFiles.has(key));
    const removed = [...storedFiles].filter((key) => !files.has(key));
    if (files.size === 0) this.areFilesKept = true;
    if (added.length + removed.length === 0) return;
    for (const [key] of added) storedFiles.add(key);
    for (const key of removed) storedFiles.delete(key);
    this.writes++;
    this.writing = this.writing.then(async () => {
      try {
        if (signedInUser()?.id !== accountId) return;
        await withFiles(accountId, (table) =>
          Promise.all([
            ...added.map(([key, file]) => table.put(file, key)),
            ...removed.map((key) => table.delete(key)),
          ]),
        );
      } catch (error) {
        console.warn("A file is not kept in this browser.", error);
        this.areFilesKept = storedFiles.size === 0;
      } finally {
        this.writes--;
      }
    });
  }

  private async takeOver(restore: Restore<T>, closed: AbortSignal): Promise<void> {
    const { accountId } = this;
    const names = accountId ? recordNames(accountId, this.place(), this.kind) : [];
    if (!accountId || names.length === 0) return;
    const open = await openTabs();
    for (const name of names.filter((name) => !open.has(holderOf(name)))) {
      const record = remembered(name).get();
      if (record === null) continue;
      const left: { value: T; files: string[] } = JSON.parse(record);
      const files = await readFiles(accountId, left.files);
      // Another tab that opened at the same time may have taken it.
      if (closed.aborted || remembered(name).get() === null) continue;
      for (const key of files.keys()) this.storedFiles.add(key);
      restore(left.value, files);
      if (this.isRecordKept) remembered(name).set(null);
    }
  }
}

/**
 * Reads the kept files that have these keys. A file is missing if its tab was closed, despite a
 * warning, before it had been written.
 */
async function readFiles(accountId: string, keys: string[]): Promise<Files> {
  if (keys.length === 0) return new Map();
  const found = await withFiles(accountId, (table) =>
    Promise.all(keys.map(async (key) => [key, await table.get(key)] as [string, KeptFile])),
  );
  return new Map(found.filter(([, file]) => file !== undefined));
}
