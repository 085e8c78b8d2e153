import { Suspense } from "react";
import { lazyPart } from "../../ui/upgrade";
import type { Props } from "./FileList";

const FileList = lazyPart(() => import("./FileList"));

/**
 * Lists the files of a project or a folder, or with no project the person's own. It shows nothing
 * where there is none.
 */
export function PlaceFiles(props: Props) {
  const { query } = props;
  return (
    <Suspense>
      <FileList key={`${query.project_id} ${query.folder_id}`} {...props} />
    </Suspense>
  );
}
