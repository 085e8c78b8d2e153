import type { FailedImport, Imported } from "../../api/imports";
import { account, signedInUser } from "../../core/account/account";
import type { Warning } from "../../i18n/problem";
import { Store } from "../../state/store";
import type { Progress } from "./importJob";

/** This tab's imports since the report was last closed. They go on while documents are opened. */
export interface Report {
  /** The file that is on its way, and how far it is. */
  current: (Progress & { name: string }) | null;
  done: number;
  total: number;
  documents: Imported[];
  /** About the files as a whole. */
  warnings: Warning[];
  /** Files that were not sent, because the import was stopped. */
  skipped: number;
  /** The import was stopped, or failed, while the server was reading an upload. */
  isCutShort: boolean;
}

export const report = new Store<Report | null>(null);

/** Failures that the server does not list, since it never read the file. */
export const unsent = new Store<FailedImport[]>([]);

/** Goes up each time that the account changes, which ends its imports in this tab. */
export const signOuts = new Store(0);

let owner = signedInUser()?.id;
account.subscribe(() => {
  if (signedInUser()?.id === owner) return;
  owner = signedInUser()?.id;
  report.set(null);
  unsent.set([]);
  signOuts.set(signOuts.get() + 1);
});
