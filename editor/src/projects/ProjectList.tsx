import { Files, Folder, Plus, Trash2, Users } from "lucide-react";
import { useState } from "react";
import { type ListedProject, projects } from "../api/projects";
import { useWords } from "../i18n/language";
import { hasAccount } from "../shell/account";
import { Link, navigate, useQuery } from "../shell/router";
import { NameDialog } from "../ui/Dialog";

interface Props {
  all: ListedProject[];
  openId: string | null;
  reload: () => void;
}

const projectPath = (id: string) => `/?project=${id}`;

export function ProjectList({ all, openId, reload }: Props) {
  const words = useWords();
  const [isNaming, setIsNaming] = useState(false);
  const showsTrash = useQuery("view") === "trash";

  async function create(name: string) {
    const { id } = await projects.create(name);
    reload();
    await navigate(projectPath(id));
  }

  return (
    <nav className="projects" aria-label={words.projects.title}>
      <Link href="/" aria-current={openId === null && !showsTrash && "page"}>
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
            <span>{words.projects.create}</span>
          </button>
          <Link href="/?view=trash" aria-current={showsTrash && "page"}>
            <Trash2 />
            <span>{words.trash.title}</span>
          </Link>
        </>
      )}
      {isNaming && (
        <NameDialog
          title={words.projects.create}
          name=""
          submit={create}
          onClose={() => setIsNaming(false)}
        />
      )}
    </nav>
  );
}
