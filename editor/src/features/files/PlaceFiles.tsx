import { Suspense } from "react";
import type { Place } from "../../api/types";
import { lazyPart } from "../../ui/upgrade";

const FileList = lazyPart(() => import("./FileList"));

/**
 * Lists the files of a project or a folder, or with no project the person's own. It shows nothing
 * where there is none.
 */
export function PlaceFiles({ place }: { place: Place }) {
  return (
    <Suspense>
      <FileList key={`${place.project_id} ${place.folder_id}`} place={place} />
    </Suspense>
  );
}
