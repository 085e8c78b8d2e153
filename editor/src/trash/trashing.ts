import { trash } from "../api/trash";
import { words } from "../i18n/language";
import { libraryChanged } from "../pages/useLibrary";
import { session } from "../shell/account";
import { notifyDone, notifyError } from "../shell/notices";

/** Resolves to whether it is in the trash. This browser's copy goes with it. */
export async function moveToTrash(id: string, title: string): Promise<boolean> {
  const labels = words().trash;
  try {
    await trash.add(id);
  } catch (error) {
    notifyError(labels.notDeleted, error);
    return false;
  }
  void session().shelf.prune((info) => info.id === id);
  libraryChanged();
  notifyDone(labels.deleted(title || words().untitled), () => takeFromTrash(id));
  return true;
}

export const takeFromTrash = (id: string) =>
  trash.restore(id).then(libraryChanged, (error) => notifyError(words().trash.notRestored, error));
