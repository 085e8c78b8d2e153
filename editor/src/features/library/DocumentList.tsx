import { FileText, FolderClosed } from "lucide-react";
import { useMemo } from "react";
import type { ListedProject } from "../../api/projects";
import { type DocumentInfo, type Folder, mayWrite } from "../../api/types";
import { formatNumber } from "../../i18n/formats";
import { useBilingual } from "../../i18n/language";
import { DocumentActions } from "./DocumentActions";
import { FolderActions } from "./FolderActions";
import { libraryWords } from "./libraryWords";
import { alphabetically, useOrdered } from "./order";
import { placePath, trail, whereIs } from "./places";
import { Row, Rows } from "./Rows";
import { useWords } from "./words";

interface Props {
  /** All of them. With a `project`, only what lies in it or in its open `folder` shows. */
  documents: DocumentInfo[];
  projects: ListedProject[];
  project?: ListedProject;
  folder?: Folder;
  /** The ids of those with changes that this browser has not sent. */
  unsaved?: string[];
  hasMenus?: boolean;
  empty: { emptyTitle: string; emptyText: string };
}

export function DocumentList({
  documents,
  projects,
  project,
  folder,
  unsaved,
  hasMenus,
  empty,
}: Props) {
  const words = useWords();
  const library = useBilingual(libraryWords);
  const folderId = folder?.id ?? null;
  const { here, counts } = useMemo(
    () => contents(documents, project, folderId),
    [documents, project, folderId],
  );
  const [ordered, momentOf] = useOrdered(here);
  const folders = (project?.folders ?? [])
    .filter(({ parent_id }) => parent_id === folderId)
    .sort((one, other) => alphabetically(one.name, other.name));

  if (here.length + folders.length === 0) {
    return (
      <div className="empty-state">
        <FileText />
        <h2>{empty.emptyTitle}</h2>
        <p>{empty.emptyText}</p>
      </div>
    );
  }
  return (
    <>
      {project && (
        <Rows label={library.folders} items={folders}>
          {(each) => {
            const count = counts.get(each.id) ?? 0;
            return (
              <Row
                key={each.id}
                href={placePath({ project_id: project.id, folder_id: each.id })}
                icon={FolderClosed}
                name={each.name}
                details={[library.count(count, formatNumber(count))]}
              >
                {hasMenus && mayWrite(project.role) && (
                  <FolderActions folder={each} project={project} />
                )}
              </Row>
            );
          }}
        </Rows>
      )}
      <Rows label={words.documents.title} items={ordered}>
        {(each) => (
          <Row
            key={each.id}
            href={`/d/${each.id}`}
            icon={FileText}
            name={each.title || words.untitled}
            details={[
              !project && whereIs(each, projects),
              ...(each.role === "owner"
                ? []
                : [words.documents.sharedBy(each.owner), words.roles[each.role]]),
            ]}
            note={
              unsaved?.includes(each.id) && (
                <small className="unsent">{words.offline.unsaved}</small>
              )
            }
            pinned={each.pinned}
            moment={momentOf(each)}
          >
            {hasMenus && <DocumentActions document={each} all={projects} />}
          </Row>
        )}
      </Rows>
    </>
  );
}

/** Gives the documents that lie right there, and how many each folder holds at any depth. */
function contents(
  documents: DocumentInfo[],
  project: ListedProject | undefined,
  folderId: string | null,
) {
  const counts = new Map<string, number>();
  if (!project) return { here: documents, counts };
  const here: DocumentInfo[] = [];
  for (const each of documents) {
    if (each.project?.id !== project.id) continue;
    const above = trail(project, each.folder_id);
    if ((above.at(-1)?.id ?? null) === folderId) here.push(each);
    for (const { id } of above) counts.set(id, (counts.get(id) ?? 0) + 1);
  }
  return { here, counts };
}
