import { FileText, LogOut, Trash2 } from "lucide-react";
import type { DocumentInfo, Project } from "../api/types";
import { formatMoment } from "../i18n/formats";
import { useWords } from "../i18n/language";
import { MoveMenu } from "../projects/MoveMenu";
import { leave } from "../sharing/leaving";
import { hasAccount } from "../shell/account";
import { Link } from "../shell/router";
import { moveToTrash } from "../trash/trashing";
import { IconButton } from "../ui/IconButton";

interface Props {
  documents: DocumentInfo[];
  /** Those that a document can be moved to. */
  projects: Project[];
  /** The ids of those with changes that this browser has not sent. */
  unsaved: string[];
  namesProjects: boolean;
  empty: { emptyTitle: string; emptyText: string };
  reload: () => void;
}

export function DocumentList(props: Props) {
  const { documents, projects, unsaved, namesProjects, empty, reload } = props;
  const words = useWords();
  if (documents.length === 0) {
    return (
      <div className="empty-state">
        <FileText />
        <h2>{empty.emptyTitle}</h2>
        <p>{empty.emptyText}</p>
      </div>
    );
  }
  return (
    <ul className="document-list">
      {documents.map((document) => {
        const { id, title, role, owner, project, updated_at } = document;
        const name = title || words.untitled;
        return (
          <li key={id}>
            <Link href={`/d/${id}`}>
              <FileText />
              <span className="two-lines">
                <strong>{name}</strong>
                {namesProjects && project && <small>{project.name}</small>}
                {unsaved.includes(id) && <small className="unsent">{words.offline.unsaved}</small>}
                {role !== "owner" && (
                  <small>
                    {words.documents.sharedBy(owner)} · {words.roles[role]}
                  </small>
                )}
              </span>
              <time dateTime={updated_at}>{formatMoment(updated_at)}</time>
            </Link>
            {role === "owner" && projects.length > 0 && (
              <MoveMenu document={document} all={projects} reload={reload} />
            )}
            {role === "owner" && (
              <IconButton
                icon={Trash2}
                label={words.trash.add(name)}
                onClick={() => moveToTrash(id, title)}
              />
            )}
            {role !== "owner" && hasAccount() && (
              <IconButton
                icon={LogOut}
                label={words.share.leave(name)}
                onClick={() => leave({ kind: "document", id }, name)}
              />
            )}
          </li>
        );
      })}
    </ul>
  );
}
