import { copyKey } from "../../sync/offline/copyStore";
import { keptSource, sourceKey } from "../../sync/offline/unappliedSource";
import { placesWithUnsent } from "../../sync/offline/unsentRecords";
import { notifyError } from "../../ui/notices";
import { mayLeave, redirect } from "../../ui/router";
import { words } from "../words";
import { session, signOut } from "./account";

/** Says whether the browser's copies may go. If some hold unsaved text, the person is asked. */
async function mayEraseCopies(): Promise<boolean> {
  const { copyStore } = session();
  const keys = (await copyStore.unsaved()).map(({ copy }) => copy);
  const places = placesWithUnsent(copyStore.accountId);
  const unsaved = (await copyStore.copies()).filter(
    ({ info }) =>
      keys.includes(copyKey(info)) ||
      places.includes(info.id) ||
      keptSource(sourceKey(copyStore.accountId, info.id)),
  );
  const titles = unsaved.map(({ info }) => info.title || words().untitled);
  const isNamed = (place?: string) => unsaved.some(({ info }) => info.id === place);
  if (!places.every(isNamed)) titles.push(words().offline.unsentElsewhere);
  return titles.length === 0 || confirm(words().offline.confirmSignOut(titles.join(", ")));
}

/** Signs out, unless the person would rather keep something that is not saved. */
export async function askAndSignOut(): Promise<void> {
  if (!(await mayLeave()) || !(await mayEraseCopies())) return;
  try {
    await signOut();
    redirect("/sign-in");
  } catch (error) {
    notifyError(words().account.signOutFailed, error);
  }
}
