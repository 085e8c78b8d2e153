import { type Notification, notifications } from "../../api/notifications";
import { account, signedInUser } from "../../core/account/account";
import { Store } from "../../state/store";
import type { Loaded } from "../../ui/useLoaded";

const REFRESH_MS = 60_000;

/** It outlasts a change of page, so that the count does not blink. */
export const inbox = new Store<Loaded<Notification[]>>({ state: "loading" });

let round = 0;
let owner = signedInUser()?.id;

account.subscribe(() => {
  if (owner === signedInUser()?.id) return;
  owner = signedInUser()?.id;
  round++;
  inbox.set({ state: "loading" });
});

/** Loads the notifications again. A failure leaves the last list in place. */
export async function refreshInbox(): Promise<void> {
  const asked = ++round;
  try {
    const value = (await notifications.list()).notifications;
    if (asked === round) inbox.set({ state: "ready", value });
  } catch (error) {
    if (asked === round && inbox.get().state !== "ready") inbox.set({ state: "failed", error });
  }
}

export function followInbox(): () => void {
  const refresh = () => document.hidden || refreshInbox();
  const timer = setInterval(refresh, REFRESH_MS);
  addEventListener("focus", refresh);
  void refresh();
  return () => {
    clearInterval(timer);
    removeEventListener("focus", refresh);
  };
}
