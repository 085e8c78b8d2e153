import { libraryChanged } from "../../api/libraryChanges";
import { trash } from "../../api/trash";
import { session } from "../../core/account/account";
import { notifyDone, notifyError } from "../../ui/notices";
import { words } from "./words";

/** Resolves to whether it is in the trash. This browser's copy goes with it. */
export async function moveToTrash(id: string, title: string): Promise<boolean> {
  const labels = words().trash;
  try {
    await trash.add(id);
  } catch (error) {
    notifyError(labels.notDeleted, error);
    return false;
  }
  void session().copyStore.prune((info) => info.id === id);
  libraryChanged();
  notifyDone(labels.deleted(title || words().untitled), () => takeFromTrash(id));
  return true;
}

export const takeFromTrash = (id: string) =>
  trash.restore(id).then(libraryChanged, (error) => notifyError(words().trash.notRestored, error));
