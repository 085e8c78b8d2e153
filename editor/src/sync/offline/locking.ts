/**
 * What becomes of an account's copies once the server says that its session has ended.
 * The account may have been disabled, or the browser stolen, so what the server also has is
 * deleted. What was typed and never saved stays, and opens again only for the same person.
 */

import { remembered, rememberedNames } from "../../state/store";
import type { CopyStore } from "./copyStore";
import { forgetImages } from "./images";
import { keptSource, sourceKey } from "./unappliedSource";

const PREFIX = "locked.";

/**
 * Gives the mark of a locked account. It is set for as long as the account has copies left, so that
 * a reload finishes the work.
 */
const mark = (accountId: string) => remembered(PREFIX + accountId);

/**
 * Gives the ids of the accounts whose session ended, and that still have copies in this browser.
 */
export function lockedAccounts(): string[] {
  const names = rememberedNames().filter((name) => name.startsWith(PREFIX));
  return names.map((name) => name.slice(PREFIX.length));
}

/** Stops the store's copies from opening, at once, and deletes those with nothing unsaved. */
export async function lockCopies(copyStore: CopyStore): Promise<void> {
  const { accountId } = copyStore;
  copyStore.isLocked = true;
  mark(accountId).set("yes");
  await copyStore.prune((info) => !keptSource(sourceKey(accountId, info.id)));
  await forgetImages();
  const left = await copyStore.copies();
  if (left.length === 0) mark(accountId).set(null);
}

/**
 * Lets the copies open again. Call it once the person has signed in again, or has given up their
 * copies.
 */
export function unlockCopies(copyStore: CopyStore): void {
  copyStore.isLocked = false;
  mark(copyStore.accountId).set(null);
}
