import { library } from "../../../api/library";
import type { DocumentInfo } from "../../../api/types";
import { session } from "../../../core/account/account";
import { notifyDone } from "../../../ui/notices";
import { fileAll, idsOf, said, someOf } from "./outcome";

/** Puts the documents in the trash, and offers to undo it. This browser's copies go with them. */
export async function trashAll(documents: DocumentInfo[]): Promise<void> {
  const trashed = await fileAll(documents, library.trash, said().notTrashed);
  if (trashed.length === 0) return;
  void session().copyStore.prune(({ id }) => idsOf(trashed).includes(id));
  const undo = () => fileAll(trashed, library.restore, said().notRestored);
  notifyDone(said().trashed(someOf(trashed)), undo);
}
