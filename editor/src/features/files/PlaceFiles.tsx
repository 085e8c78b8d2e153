import { Suspense } from "react";
import { lazyPart } from "../../ui/upgrade";
import type { Props } from "./FileList";

const FileList = lazyPart(() => import("./FileList"));

/**
 * Lists the files of a project or a folder, or with no project the person's own. It shows nothing
 * where there is none.
 */
export function PlaceFiles(props: Props) {
  const { place } = props;
  return (
    <Suspense>
      <FileList key={`${place.project_id} ${place.folder_id}`} {...props} />
    </Suspense>
  );
}
