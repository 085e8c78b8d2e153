/** The files of an import that became no document. A project may keep them as they are. */

import { imports } from "../../api/imports";
import type { PickedFile } from "../../api/request";
import type { Place } from "../../api/types";
import { language } from "../../i18n/language";
import type { Kept } from "../files/keepFiles";
import { offerToKeep } from "../files/offerToKeep";
import { changing } from "../library/changing";
import { importWords } from "./strings/importing";

const leftOut = new Map<Place, PickedFile[]>();

/** Notes them for the next offer. Outside a project they cannot be kept. */
export function noteLeftOut(files: PickedFile[], place: Place): void {
  if (!place.project_id || files.length === 0) return;
  leftOut.set(place, [...(leftOut.get(place) ?? []), ...files]);
}

export const forgetLeftOut = () => leftOut.clear();

/** Offers to keep all that was noted, and says whether there was any. */
export function offerLeftOut(): boolean {
  const { notDismissed } = importWords[language.get()];
  const hasAny = leftOut.size > 0;
  for (const [place, files] of leftOut) {
    offerToKeep(files, place, (kept) => changing(notDismissed, dismissFailures(kept, place)));
  }
  forgetLeftOut();
  return hasAny;
}

/** Takes the files that are now kept off the list of failed imports. */
async function dismissFailures(kept: Kept, place: Place): Promise<void> {
  const paths = new Set([...kept.keys()].map(({ path }) => path.normalize()));
  const { failures } = await imports.failures();
  for (const { id, name, project_id } of failures) {
    if (project_id === place.project_id && paths.has(name.normalize())) await imports.dismiss(id);
  }
}
