/** One account's copies of documents in this browser, in a database of its own. */

import { type DBSchema, deleteDB, type IDBPDatabase, openDB } from "idb";
import type { AppliedTemplate } from "../../api/templates";
import type { DocumentInfo } from "../../api/types";
import type { RecoveredText } from "../merging/reconcile";
import type { TypedOver } from "../merging/typedAttributes";
import type { EditReport } from "../outbox";
import type { Change } from "../template/changes";
import type { StoredChange } from "../unconfirmed";
import { forgetImagesOf } from "./images";

export interface Copy {
  info: DocumentInfo;
  look: AppliedTemplate | null;
}

/** An update of the document. */
export interface Row {
  copy: string;
  data: Uint8Array;
  /** The tab that wrote it. A row that every tab must start from has none. */
  tab?: string;
}

/** A tab's unsaved changes to the text, and the rows that it had when it made them. */
export interface Branch {
  tab: string;
  /** It had the rows up to this key, and those that it wrote itself. */
  loaded: number;
  /** Null if release 0.1 wrote them. */
  changes: StoredChange[] | null;
}

/** What one tab has that the server has not confirmed. */
export interface Unsaved {
  text: boolean;
  reports: EditReport[];
  changes: Change[];
  /** Release 0.1 wrote none of these three. */
  branches?: Branch[];
  recovered?: RecoveredText[];
  typedOver?: TypedOver[];
}

interface Tables extends DBSchema {
  copies: { key: string; value: Copy };
  updates: { key: number; value: Row; indexes: { copy: string } };
  unsaved: {
    key: string;
    value: Unsaved & { copy: string; tab: string };
    indexes: { copy: string };
  };
}

export type Database = IDBPDatabase<Tables>;
export const TABLES = ["copies", "updates", "unsaved"] as const;

/** A browser may never answer, and the document must open all the same. */
const PATIENCE_MS = 4000;

export const copyKey = ({ id, epoch }: DocumentInfo) => `${id}/${epoch}`;

export class CopyStore {
  /** The account's session has ended, as far as this tab knows. */
  isLocked = false;
  private opening: Promise<Database> | null = null;
  private isErased = false;

  constructor(readonly accountId: string) {}

  database(): Promise<Database> {
    if (this.isErased) return Promise.reject(new Error("The account has signed out."));
    this.opening ??= this.open().catch((error: unknown) => {
      this.opening = null;
      throw error;
    });
    return this.opening;
  }

  /** Lists the copies, last changed first. A browser that keeps nothing has none. */
  async copies(): Promise<Copy[]> {
    const copies = await this.read((database) => database.getAll("copies"));
    return copies.sort((one, other) => other.info.updated_at.localeCompare(one.info.updated_at));
  }

  /**
   * Gives the copies that may be shown without the server's word: none while the store is locked.
   */
  async openable(): Promise<Copy[]> {
    return this.isLocked ? [] : this.copies();
  }

  unsaved() {
    return this.read((database) => database.getAll("unsaved"));
  }

  /** Removes the copies that are `unwanted`, unless they hold something that the server lacks. */
  async prune(unwanted: (info: DocumentInfo) => boolean): Promise<void> {
    for (const { info } of await this.copies()) {
      if (!unwanted(info)) continue;
      await this.remove(info, "if saved").catch((error) => console.warn("A copy stays.", error));
    }
  }

  async remove(info: DocumentInfo, when: "if saved" | "anyway"): Promise<void> {
    const key = copyKey(info);
    const step = (await this.database()).transaction(TABLES, "readwrite");
    const updates = step.objectStore("updates");
    const unsaved = step.objectStore("unsaved");
    const tabs = await unsaved.index("copy").getAllKeys(key);
    if (tabs.length > 0 && when === "if saved") return;
    const rows = await updates.index("copy").getAllKeys(key);
    await Promise.all([
      ...tabs.map((tab) => unsaved.delete(tab)),
      ...rows.map((row) => updates.delete(row)),
      step.objectStore("copies").delete(key),
      step.done,
    ]);
    await forgetImagesOf(this.accountId, info.id);
  }

  async erase(): Promise<void> {
    this.isErased = true;
    await deleteDB(this.name);
  }

  private get name(): string {
    return `coscribe.${this.accountId}`;
  }

  private read<T>(query: (database: Database) => Promise<T[]>): Promise<T[]> {
    return this.database()
      .then(query)
      .catch((error: unknown) => {
        console.warn("This browser's copies cannot be read.", error);
        return [];
      });
  }

  private async open(): Promise<Database> {
    const forget = () => {
      this.opening = null;
    };
    const opening = openDB<Tables>(this.name, 1, {
      upgrade(database) {
        database.createObjectStore("copies");
        database.createObjectStore("updates", { autoIncrement: true }).createIndex("copy", "copy");
        database.createObjectStore("unsaved", { keyPath: "tab" }).createIndex("copy", "copy");
      },
      blocking(_version, _wanted, { target }) {
        (target as IDBDatabase).close();
        forget();
      },
      terminated: forget,
    });
    return new Promise((resolve, reject) => {
      opening.then(resolve, reject);
      setTimeout(() => reject(new Error("The browser's storage does not answer.")), PATIENCE_MS);
    });
  }
}
