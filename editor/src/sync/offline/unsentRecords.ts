/**
 * Where the browser keeps what was typed and not sent: texts in its storage, files in a database.
 */

import { deleteDB, type IDBPDatabase, openDB } from "idb";
import { remembered, rememberedNames } from "../../state/store";

/** A file, or a paste that may be too long for the browser's storage. */
export type KeptFile = File | string;

const FILES = "files";
const databaseName = (accountId: string) => `coscribe.${accountId}.files`;

/** A record is named `unsent.ACCOUNT.PLACE.KIND.HOLDER`. Fewer parts give the start of a name. */
export const recordName = (...parts: string[]) => ["unsent", ...parts].join(".");

/** Lists the records of an account, or only those of a place, or of one kind in that place. */
export const recordNames = (accountId: string, ...parts: string[]) =>
  rememberedNames().filter((name) => name.startsWith(recordName(accountId, ...parts, "")));

export const holderOf = (name: string) => name.split(".").at(-1);

/** Lists the ids of the documents, conversations and projects that have something unsent. */
export const placesWithUnsent = (accountId: string) =>
  recordNames(accountId).map((name) => name.split(".")[2]);

/** Opens the files for one use, so that no tab holds up their erasure. */
export async function withFiles<T>(
  accountId: string,
  use: (table: ReturnType<typeof filesTable>) => Promise<T>,
): Promise<T> {
  const database = await openDB(databaseName(accountId), 1, {
    upgrade: (made) => made.createObjectStore(FILES),
  });
  try {
    const table = filesTable(database);
    const [result] = await Promise.all([use(table), table.transaction.done]);
    return result;
  } finally {
    database.close();
  }
}

const filesTable = (database: IDBPDatabase) => database.transaction(FILES, "readwrite").store;

/** Names the memory of whether an account suggests in a document. */
export const modeName = (accountId: string, documentId: string) =>
  `mode.${accountId}.${documentId}`;

/** Erases an account's records, their files, and its choices of mode. */
export async function eraseUnsent(accountId: string): Promise<void> {
  const modes = rememberedNames().filter((name) => name.startsWith(modeName(accountId, "")));
  for (const name of [...recordNames(accountId), ...modes]) remembered(name).set(null);
  await deleteDB(databaseName(accountId));
}
