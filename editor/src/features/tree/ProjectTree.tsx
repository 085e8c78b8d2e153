import { ChevronRight, FileText } from "lucide-react";
import { type CSSProperties, useState } from "react";
import { LIBRARY } from "../../api/libraryChanges";
import { type ListedProject, projects } from "../../api/projects";
import { isOutOfReach } from "../../api/request";
import type { EditorContext } from "../../core/context";
import type { ContextProps } from "../../core/registry/editorFeature";
import { useWords } from "../../core/words";
import { bilingual } from "../../i18n/bilingual";
import { useBilingual } from "../../i18n/language";
import { remembered, useStore } from "../../state/store";
import { LoadFailure } from "../../ui/LoadFailure";
import { Link } from "../../ui/router";
import { type Loaded, useLoaded } from "../../ui/useLoaded";
import { foldersIn } from "../library/folderTree";
import { libraryWords } from "../library/libraryWords";
import { trail } from "../library/places";
import { shownTitleOf } from "../library/titles";
import { TOP, usePages } from "../library/useDocuments";
import "./tree.css";

const MOST_REMEMBERED = 100;
const RETRY_MS = 5000;
const openFolders = remembered("open folders");

const needsServer = bilingual(
  "This list returns with the server.",
  "Cette liste reviendra avec le serveur.",
);

/** Shows the project's folders. A folder's documents are loaded only once it is open. */
export default function ProjectTree({ context }: ContextProps) {
  const [loaded, reload] = useLoaded([LIBRARY, "tree"], projects.list, {
    refetchOnWindowFocus: true,
    refetchInterval: ({ state }) => isOutOfReach(state.error) && RETRY_MS,
  });
  const all = loaded.state === "ready" ? loaded.value.projects : [];
  const project = all.find(({ id }) => id === context.info.project?.id);
  return (
    <div className="project-tree">
      <Failure of={loaded} onRetry={reload} />
      {project && <Tree context={context} project={project} />}
    </div>
  );
}

/** The page already says that the server is away, so the tree raises no second alarm. */
function Failure(props: { of: Loaded<unknown>; onRetry: () => void }) {
  const text = useBilingual(needsServer);
  const isAway = props.of.state === "failed" && isOutOfReach(props.of.error);
  return isAway ? <p className="quiet">{text}</p> : <LoadFailure {...props} />;
}

interface TreeProps {
  context: EditorContext;
  project: ListedProject;
}

function Tree({ context, project }: TreeProps) {
  const [opened, setOpened] = useState(() => {
    const above = trail(project, context.info.folder_id).map(({ id }) => id);
    return [...new Set([...(openFolders.get()?.split(" ") ?? []), ...above])];
  });

  function toggle(id: string) {
    const next = opened.includes(id) ? opened.filter((other) => other !== id) : [...opened, id];
    setOpened(next);
    openFolders.set(next.slice(-MOST_REMEMBERED).join(" "));
  }

  return <Branch {...{ context, project, opened, toggle }} folderId={null} depth={0} />;
}

interface BranchProps extends TreeProps {
  folderId: string | null;
  depth: number;
  /** The ids of the folders that are open. */
  opened: string[];
  toggle: (id: string) => void;
}

const reveal = (link: HTMLElement | null) => link?.scrollIntoView({ block: "nearest" });

function Branch(props: BranchProps) {
  const { context, project, folderId, depth, opened, toggle } = props;
  const { untitled } = useWords();
  const words = useBilingual(libraryWords);
  const ownTitle = useStore(shownTitleOf(context.provider));
  const pages = usePages({ project_id: project.id, folder_id: folderId ?? TOP, order: "title" });
  const folders = foldersIn(project, folderId);
  const { documents, loaded } = pages;
  return (
    <ul style={{ "--depth": depth } as CSSProperties}>
      {folders.map(({ id, name }) => (
        <li key={id}>
          <button
            type="button"
            title={name}
            aria-expanded={opened.includes(id)}
            onClick={() => toggle(id)}
          >
            <ChevronRight />
            <span>{name}</span>
          </button>
          {opened.includes(id) && <Branch {...props} folderId={id} depth={depth + 1} />}
        </li>
      ))}
      {documents.map(({ id, title }) => {
        const isOpen = id === context.info.id;
        const name = (isOpen && ownTitle) || title || untitled;
        return (
          <li key={id}>
            <Link
              href={`/d/${id}`}
              title={name}
              aria-current={isOpen && "page"}
              ref={isOpen ? reveal : undefined}
            >
              <FileText />
              <span>{name}</span>
            </Link>
          </li>
        );
      })}
      {pages.hasMore && (
        <li>
          <button
            type="button"
            className="more"
            onClick={() => pages.loadUpTo(documents.length + 1)}
          >
            {words.nextPage}
          </button>
        </li>
      )}
      {loaded.state === "ready" && folders.length + documents.length === 0 && (
        <li>
          <p className="quiet">{words.emptyFolder}</p>
        </li>
      )}
      {loaded.state === "failed" && (
        <li>
          <Failure of={loaded} onRetry={pages.reload} />
        </li>
      )}
    </ul>
  );
}
