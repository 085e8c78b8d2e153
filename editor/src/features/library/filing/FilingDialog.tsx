import { Suspense } from "react";
import type { ListedProject } from "../../../api/projects";
import type { DocumentInfo, Place } from "../../../api/types";
import { lazyPart } from "../../../ui/upgrade";
import { idsOf } from "./outcome";

const MoveDocuments = lazyPart(() => import("./MoveDocuments"));
const TagDialog = lazyPart(() => import("./TagDialog"));
const RenameDialog = lazyPart(() => import("../RenameDialog"));

/** A dialog, and the documents that it was opened for. */
export interface Asked {
  dialog: "move" | "tags" | "rename";
  documents: DocumentInfo[];
  /** Where they were dropped, which leaves only the move to confirm. */
  to?: Place;
}

type Props = Asked & { projects: ListedProject[]; onClose: () => void };

/** Shows a dialog about some documents. It stays open even if their rows leave the list. */
export function FilingDialog({ dialog, documents, to, projects, onClose }: Props) {
  const [first] = documents;
  return (
    <Suspense>
      {dialog === "move" && <MoveDocuments {...{ documents, to, projects, onClose }} />}
      {dialog === "tags" && <TagDialog ids={idsOf(documents)} onClose={onClose} />}
      {dialog === "rename" && first && <RenameDialog document={first} onClose={onClose} />}
    </Suspense>
  );
}
