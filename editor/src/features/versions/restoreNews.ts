import { mayWrite } from "../../api/types";
import type { Provider } from "../../sync/provider";
import { notify } from "../../ui/notices";
import { words } from "./words";

/** The tabs that are waiting for a restore of their own, and the edits that such restores made. */
const asking = new WeakSet<Provider>();
const ownEdits = new Set<string>();

/** Runs a restore that this tab asks for, which it then needs no telling of. */
export async function asOwnRestore<Made extends { id: string }>(
  provider: Provider,
  ask: () => Promise<Made>,
): Promise<Made> {
  asking.add(provider);
  try {
    const edit = await ask();
    ownEdits.add(edit.id);
    return edit;
  } finally {
    asking.delete(provider);
  }
}

/** Says who has restored a version under this person's eyes, until the result is called. */
export function tellOfRestores(provider: Provider): () => void {
  let dismiss = () => {};
  const stop = provider.news.restores.subscribe(() => {
    const news = provider.news.restores.get();
    if (!news || asking.has(provider) || ownEdits.has(news.id)) return;
    const { restoredBy, whereItWent, whoHasIt } = words().restores;
    const where = mayWrite(provider.status.get().role) ? whereItWent : whoHasIt;
    dismiss = notify({ tone: "warning", title: restoredBy(news.by), lines: [where] });
  });
  return () => {
    stop();
    dismiss();
  };
}
