import { FolderInput, Pencil, Trash2 } from "lucide-react";
import { useState } from "react";
import {
  type ConversationChange,
  conversations,
  type ListedConversation,
} from "../../api/conversations";
import { libraryChanged } from "../../api/libraryChanges";
import type { ListedProject } from "../../api/projects";
import { useBilingual } from "../../i18n/language";
import { NameDialog } from "../../ui/Dialog";
import { MenuItem, MenuSeparator } from "../../ui/Menu";
import { changing } from "../library/changing";
import { ItemMenu, Mover, PinItem } from "../library/ItemMenu";
import { libraryWords } from "../library/libraryWords";
import { conversationWords } from "./conversationWords";

interface Props {
  conversation: ListedConversation;
  projects: ListedProject[];
  onRemoved?: () => void;
}

export function ConversationMenu({ conversation, projects, onRemoved }: Props) {
  const words = useBilingual(conversationWords);
  const library = useBilingual(libraryWords);
  const [dialog, setDialog] = useState<"name" | "move" | null>(null);
  const { id, title, pinned, project_id } = conversation;
  const name = title || words.untitled;
  const change = (fields: ConversationChange) => conversations.change(id, fields);
  const close = () => setDialog(null);

  function remove() {
    if (!confirm(words.confirmRemoval(name))) return;
    void changing(library.notRemoved, conversations.remove(id).then(onRemoved));
  }

  return (
    <>
      <ItemMenu name={name}>
        <PinItem pinned={pinned} pin={(pinned) => change({ pinned })} />
        <MenuItem icon={Pencil} label={library.rename} onSelect={() => setDialog("name")} />
        {projects.length > 0 && (
          <MenuItem icon={FolderInput} label={library.move} onSelect={() => setDialog("move")} />
        )}
        <MenuSeparator />
        <MenuItem icon={Trash2} label={library.remove} onSelect={remove} />
      </ItemMenu>
      {dialog === "name" && (
        <NameDialog
          title={library.rename}
          name={title}
          submit={(title) => change({ title }).then(libraryChanged)}
          onClose={close}
        />
      )}
      {dialog === "move" && (
        <Mover
          name={name}
          from={{ project_id, folder_id: null }}
          projects={projects.map((project) => ({ ...project, folders: [] }))}
          mayLeaveProjects
          move={(to) => change({ project_id: to.project_id })}
          onClose={close}
        />
      )}
    </>
  );
}
