import { call } from "../../api/call";
import { libraryChanged } from "../../api/libraryChanges";
import { trash } from "../../api/trash";
import { session } from "../../core/account/account";
import { notifyDone, notifyError } from "../../ui/notices";
import { words } from "./words";

/** Resolves to whether it is in the trash. This browser's copy goes with it. */
export async function moveToTrash(id: string, title: string): Promise<boolean> {
  const labels = words().trash;
  let wasPublic: boolean;
  try {
    const { path } = await call("GET /documents/{id}/publication", { path: { id } });
    wasPublic = path !== null;
    await trash.add(id);
  } catch (error) {
    notifyError(labels.notDeleted, error);
    return false;
  }
  void session().copyStore.prune((info) => info.id === id);
  libraryChanged();
  const deleted = wasPublic ? labels.deletedPage : labels.deleted;
  notifyDone(deleted(title || words().untitled), () => takeFromTrash(id));
  return true;
}

export const takeFromTrash = (id: string) =>
  trash.restore(id).then(libraryChanged, (error) => notifyError(words().trash.notRestored, error));
