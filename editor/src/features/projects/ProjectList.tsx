import { Files, Folder, MessagesSquare, Plus, Trash2, Users } from "lucide-react";
import { useEffect, useRef, useState } from "react";
import { type ListedProject, projects } from "../../api/projects";
import { hasAccount } from "../../core/account/account";
import { useBilingual } from "../../i18n/language";
import { NameDialog } from "../../ui/Dialog";
import { Link, navigate, useQuery } from "../../ui/router";
import { conversationWords } from "../conversations/conversationWords";
import { CONVERSATIONS_PATH, placePath } from "../library/places";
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
      {all.map(({ id, name, documents, role }) => (
        <Link key={id} href={projectPath(id)} aria-current={id === openId && "page"}>
          {role === "owner" ? <Folder /> : <Users />}
          <span>{name}</span>
          <small>{documents}</small>
        </Link>
      ))}
      {hasAccount() && (
        <>
          <button type="button" className="quiet" onClick={() => setIsNaming(true)}>
            <Plus />
            <span>{labels.create}</span>
          </button>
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
