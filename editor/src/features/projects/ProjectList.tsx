import {
  Clock,
  Files,
  Folder,
  FolderClosed,
  MessagesSquare,
  Plus,
  Trash2,
  Users,
} from "lucide-react";
import { type CSSProperties, Fragment, useEffect, useRef, useState } from "react";
import { type ListedProject, projects } from "../../api/projects";
import { hasAccount } from "../../core/account/account";
import { useBilingual } from "../../i18n/language";
import { NameDialog } from "../../ui/Dialog";
import { Link, navigate, useQuery } from "../../ui/router";
import { conversationWords } from "../conversations/conversationWords";
import { foldersIn } from "../library/folderTree";
import { libraryWords } from "../library/libraryWords";
import { PlaceLink } from "../library/PlaceLink";
import { CONVERSATIONS_PATH, placePath, RECENT_PATH, trail } from "../library/places";
import { useWords } from "../trash/words";
import { projectWords } from "./strings/projects";

interface Props {
  all: ListedProject[];
  openId: string | null;
  reload: () => void;
}

const projectPath = (id: string) => placePath({ project_id: id, folder_id: null });

export function ProjectList({ all, openId, reload }: Props) {
  const words = useWords();
  const conversations = useBilingual(conversationWords);
  const labels = useBilingual(projectWords);
  const { recent } = useBilingual(libraryWords);
  const [isNaming, setIsNaming] = useState(false);
  const view = useQuery("view");
  const list = useRef<HTMLElement>(null);
  // On a narrow screen the list is a strip, and the open entry may lie beyond its edge.
  useEffect(() => {
    const open = list.current?.querySelector("[aria-current=page]");
    if (openId || view) open?.scrollIntoView({ block: "nearest", inline: "center" });
  }, [openId, view]);

  async function create(name: string) {
    const { id } = await projects.create(name);
    reload();
    await navigate(projectPath(id));
  }

  return (
    <nav ref={list} className="projects" aria-label={labels.title}>
      <Link href="/" aria-current={openId === null && !view && "page"}>
        <Files />
        <span>{words.documents.all}</span>
      </Link>
      {hasAccount() && (
        <Link href={RECENT_PATH} aria-current={view === "recent" && "page"}>
          <Clock />
          <span>{recent}</span>
        </Link>
      )}
      <hr />
      {all.map((project) => (
        <Fragment key={project.id}>
          <PlaceLink
            place={{ project_id: project.id, folder_id: null }}
            title={project.name}
            aria-current={project.id === openId && "page"}
          >
            {project.role === "owner" ? <Folder /> : <Users />}
            <span>{project.name}</span>
            <small>{project.documents}</small>
          </PlaceLink>
          {project.id === openId && <FolderLinks project={project} parentId={null} depth={1} />}
        </Fragment>
      ))}
      {hasAccount() && (
        <>
          <button type="button" className="quiet" onClick={() => setIsNaming(true)}>
            <Plus />
            <span>{labels.create}</span>
          </button>
          <hr />
          <Link href={CONVERSATIONS_PATH} aria-current={view === "conversations" && "page"}>
            <MessagesSquare />
            <span>{conversations.title}</span>
          </Link>
          <Link href="/?view=trash" aria-current={view === "trash" && "page"}>
            <Trash2 />
            <span>{words.trash.title}</span>
          </Link>
        </>
      )}
      {isNaming && (
        <NameDialog
          title={labels.create}
          name=""
          submit={create}
          onClose={() => setIsNaming(false)}
        />
      )}
    </nav>
  );
}

/** Lists the folders in one folder. Those on the way to the open one show their own too. */
function FolderLinks(props: { project: ListedProject; parentId: string | null; depth: number }) {
  const { project, parentId, depth } = props;
  const openId = useQuery("folder");
  const opened = trail(project, openId).map(({ id }) => id);
  return foldersIn(project, parentId).map(({ id, name }) => (
    <Fragment key={id}>
      <PlaceLink
        className="folder-link"
        place={{ project_id: project.id, folder_id: id }}
        title={name}
        style={{ "--depth": depth } as CSSProperties}
        aria-current={id === openId && "location"}
      >
        <FolderClosed />
        <span>{name}</span>
      </PlaceLink>
      {opened.includes(id) && <FolderLinks project={project} parentId={id} depth={depth + 1} />}
    </Fragment>
  ));
}
