import { FileText } from "lucide-react";
import type { DocumentInfo, Project } from "../api/types";
import { formatMoment } from "../i18n/formats";
import { useWords } from "../i18n/language";
import { MoveMenu } from "../projects/MoveMenu";
import { session } from "../shell/account";
import { Link } from "../shell/router";
import { useStore } from "../shell/store";

interface Props {
  documents: DocumentInfo[];
  projects: Project[];
  namesProjects: boolean;
  empty: { emptyTitle: string; emptyText: string };
  reload: () => void;
}

export function DocumentList({ documents, projects, namesProjects, empty, reload }: Props) {
  const words = useWords();
  const unsaved = useStore(session().leftovers.unsaved);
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
        return (
          <li key={id}>
            <Link href={`/d/${id}`}>
              <FileText />
              <span className="two-lines">
                <strong>{title || words.untitled}</strong>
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
          </li>
        );
      })}
    </ul>
  );
}
