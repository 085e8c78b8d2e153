/** Who is signed in. The browser remembers it, to open their copies without the server. */

import { api } from "../../api/api";
import { sessionRefusals } from "../../api/request";
import type { User } from "../../api/types";
import { Problem } from "../../i18n/problem";
import { queries } from "../../state/queries";
import { remembered, Store } from "../../state/store";
import { CopyStore } from "../../sync/offline/copyStore";
import { forgetImages, keepImagesFor } from "../../sync/offline/images";
import { Leftovers } from "../../sync/offline/leftovers";
import { lockCopies, lockedAccounts, unlockCopies } from "../../sync/offline/locking";
import { orKept } from "../../sync/offline/orKept";
import { eraseSources } from "../../sync/offline/unappliedSource";
import { eraseUnsent } from "../../sync/offline/unsentRecords";
import { dismissNotices } from "../../ui/notices";

type Account =
  | { state: "loading" | "signed-out" | "setup-needed" | "guest" }
  | { state: "failed"; error: unknown }
  | { state: "signed-in"; user: User };

interface Session {
  copyStore: CopyStore;
  leftovers: Leftovers;
  stopKeepingImages: () => void;
}

type News = { signedIn: User } | { signedOut: string } | { sessionEnded: string };

export const account = new Store<Account>({ state: "loading" });

const lastUser = remembered("user");
const otherTabs = new BroadcastChannel("coscribe.account");
const tell = (news: News) => otherTabs.postMessage(news);
let current: Session | null = null;

export const isSignedOut = (error: unknown) => error instanceof Problem && error.status === 401;

/** Says whether someone is signed in. A guest is not: they only read, by a link. */
export const hasAccount = () => account.get().state === "signed-in";

/** Gives the session. Call it only from pages that show to someone who is signed in. */
export const session = () => current as Session;

export function signedInUser(): User | null {
  const now = account.get();
  return now.state === "signed-in" ? now.user : null;
}

export async function loadAccount(): Promise<void> {
  const asked = api.session();
  const kept = JSON.parse(lastUser.get() ?? "null") as User | null;
  try {
    account.set({
      state: "signed-in",
      user: await orKept(asked, Promise.resolve(kept ?? undefined)),
    });
    // A late answer may name someone else. A late refusal locks the copies, as any does.
    asked.then(signedIn, () => {});
  } catch (error) {
    if (!isSignedOut(error)) return account.set({ state: "failed", error });
    for (const accountId of new Set([...lockedAccounts(), ...(kept ? [kept.id] : [])])) {
      await endSession(accountId);
    }
    if ((error as Problem).code === "setup_needed") return account.set({ state: "setup-needed" });
    // Only the server can read the cookie that holds a guest's links.
    await api.documents({ limit: 1 }).then(
      () => account.set({ state: "guest" }),
      () => account.set({ state: "signed-out" }),
    );
  }
}

export function signedIn(user: User): void {
  account.set({ state: "signed-in", user });
  tell({ signedIn: user });
}

export async function signOut(): Promise<void> {
  const { accountId } = session().copyStore;
  await api.signOut().catch((error: unknown) => {
    if (!isSignedOut(error)) throw error;
  });
  tell({ signedOut: accountId });
  await leaveNoTrace(accountId);
}

function copyStoreOf(accountId: string): CopyStore {
  return current?.copyStore.accountId === accountId ? current.copyStore : new CopyStore(accountId);
}

/**
 * Forgets who was signed in, and locks their copies. Until the person signs in again, nothing of
 * theirs opens without the server.
 */
function endSession(accountId: string): Promise<void> {
  lastUser.set(null);
  return lockCopies(copyStoreOf(accountId));
}

async function leaveNoTrace(accountId: string): Promise<void> {
  const copyStore = copyStoreOf(accountId);
  const erased = copyStore.erase().catch((error) => console.warn("No copy was removed.", error));
  eraseSources(accountId);
  unlockCopies(copyStore);
  const unsent = eraseUnsent(accountId).catch((error) => console.warn("A file stays.", error));
  lastUser.set(null);
  account.set({ state: "signed-out" });
  await Promise.all([erased, unsent, forgetImages()]);
}

otherTabs.onmessage = ({ data }: MessageEvent<News>) => {
  if ("signedOut" in data) void leaveNoTrace(data.signedOut);
  else if ("signedIn" in data) account.set({ state: "signed-in", user: data.signedIn });
  else if (data.sessionEnded === current?.copyStore.accountId) void endSession(data.sessionEnded);
};

sessionRefusals.subscribe(() => {
  if (!current || current.copyStore.isLocked) return;
  const { accountId } = current.copyStore;
  void endSession(accountId);
  tell({ sessionEnded: accountId });
  // The refusal may be of a session that a newer one has replaced, as after a password's reset.
  api.session().then(
    (user) => user.id === accountId && signedIn(user),
    (error: unknown) => console.info("The copies in this browser stay locked.", error),
  );
});

account.subscribe(() => {
  const user = signedInUser();
  if (user) {
    lastUser.set(JSON.stringify(user));
    unlockCopies(copyStoreOf(user.id));
  }
  if (user?.id === current?.copyStore.accountId) return;
  if (current) dismissNotices();
  // The pages are made anew, and must not start from what the last account had loaded.
  queries.clear();
  current?.leftovers.stop();
  current?.stopKeepingImages();
  const copyStore = user && new CopyStore(user.id);
  current = copyStore && {
    copyStore,
    leftovers: new Leftovers(copyStore),
    stopKeepingImages: keepImagesFor(copyStore.accountId),
  };
});
