import { askAbout } from "../../api/earlyDocument";
import { isOutOfReach } from "../../api/request";
import type { DocumentInfo } from "../../api/types";
import { Problem } from "../../i18n/problem";
import type { CopyStore } from "./copyStore";
import { orKept } from "./orKept";

export const isGone = (error: unknown) => error instanceof Problem && error.status === 404;

/**
 * Gives what the server says of a document, or else what this browser knows. It removes copies that
 * are of no more use.
 */
export async function documentInfo(copyStore: CopyStore, id: string): Promise<DocumentInfo> {
  const kept = copyStore.openable().then((all) => all.find(({ info }) => info.id === id)?.info);
  const prune = (epoch?: string) =>
    copyStore.prune((info) => info.id === id && info.epoch !== epoch);
  const asked = askAbout(id);
  void asked.then(
    ({ epoch }) => void prune(epoch),
    (error: unknown) => void (isGone(error) && prune()),
  );
  return orKept(asked, kept).catch((error: unknown) => {
    throw isOutOfReach(error) ? new Problem("not_kept") : error;
  });
}
