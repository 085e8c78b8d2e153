import { FolderInput } from "lucide-react";
import { projects } from "../api/projects";
import type { DocumentInfo, Project } from "../api/types";
import { useWords } from "../i18n/language";
import { notifyError } from "../shell/notices";
import { IconButton } from "../ui/IconButton";
import { Menu, MenuChoices } from "../ui/Menu";

interface Props {
  document: DocumentInfo;
  all: Project[];
  reload: () => void;
}

export function MoveMenu({ document, all, reload }: Props) {
  const { projects: words, untitled } = useWords();
  const names = { "": words.none, ...Object.fromEntries(all.map(({ id, name }) => [id, name])) };
  const move = (id: string) =>
    projects.move(document.id, id || null).then(reload, (why) => notifyError(words.notMoved, why));
  return (
    <Menu
      align="end"
      trigger={<IconButton icon={FolderInput} label={words.move(document.title || untitled)} />}
    >
      <MenuChoices<string>
        label={words.moveTo}
        value={document.project?.id ?? ""}
        choices={["", ...all.map(({ id }) => id)]}
        names={names}
        onChoose={move}
      />
    </Menu>
  );
}
