import { isOutOfReach, Problem } from "../../api/request";
import type { DocumentInfo } from "../../api/types";
import { askAbout } from "../../app/headStart";
import type { Shelf } from "./copyStore";
import { orKept } from "./orKept";

export const isGone = (error: unknown) => error instanceof Problem && error.status === 404;

/** The server's word on a document, else this browser's. Copies that are of no more use go. */
export async function documentInfo(shelf: Shelf, id: string): Promise<DocumentInfo> {
  const kept = shelf.openable().then((all) => all.find(({ info }) => info.id === id)?.info);
  const prune = (epoch?: string) => shelf.prune((info) => info.id === id && info.epoch !== epoch);
  const asked = askAbout(id);
  void asked.then(
    ({ epoch }) => void prune(epoch),
    (error: unknown) => void (isGone(error) && prune()),
  );
  return orKept(asked, kept).catch((error: unknown) => {
    throw isOutOfReach(error) ? new Problem("not_kept") : error;
  });
}
