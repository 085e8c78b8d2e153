import { api } from "../api/api";
import { Problem } from "../api/request";
import type { User } from "../api/types";
import { Store } from "./store";

type Account =
  | { state: "loading" | "signed-out" | "setup-needed" }
  | { state: "failed"; error: unknown }
  | { state: "signed-in"; user: User };

export const account = new Store<Account>({ state: "loading" });

export const isSignedOut = (error: unknown) => error instanceof Problem && error.status === 401;

export async function loadAccount(): Promise<void> {
  try {
    account.set({ state: "signed-in", user: await api.session() });
  } catch (error) {
    if (!isSignedOut(error)) account.set({ state: "failed", error });
    else if ((error as Problem).code === "setup_needed") account.set({ state: "setup-needed" });
    else account.set({ state: "signed-out" });
  }
}
