import { Copy, FolderInput, LogOut, Pencil, Tag, Trash2 } from "lucide-react";
import { api } from "../../api/api";
import type { ListedProject } from "../../api/projects";
import { type DocumentInfo, mayWrite } from "../../api/types";
import { language, useBilingual } from "../../i18n/language";
import { MenuItem, MenuSeparator } from "../../ui/Menu";
import { notifyDone } from "../../ui/notices";
import { leave } from "../sharing/leaving";
import { moveToTrash } from "../trash/trashing";
import { changing } from "./changing";
import type { Asked } from "./filing/FilingDialog";
import { isMovable } from "./filing/moving";
import { ItemMenu, PinItem } from "./ItemMenu";
import { libraryWords } from "./libraryWords";
import { useWords } from "./words";

interface Props {
  document: DocumentInfo;
  projects: ListedProject[];
  ask: (asked: Asked) => void;
}

export function DocumentActions({ document, projects, ask }: Props) {
  const { library, untitled } = useWords();
  const words = useBilingual(libraryWords);
  const { id, title, role, project, pinned } = document;
  const name = title || untitled;
  const open = (dialog: Asked["dialog"]) => () => ask({ dialog, documents: [document] });

  async function duplicate() {
    const copy = await api.duplicate(id, language.get());
    notifyDone(project && !copy.project ? words.copiedOutside(name) : library.copied(name));
  }

  return (
    <ItemMenu name={name}>
      <PinItem pinned={pinned} pin={(pinned) => api.pin(id, pinned)} />
      {mayWrite(role) && <MenuItem icon={Pencil} label={words.rename} onSelect={open("rename")} />}
      {mayWrite(role) && <MenuItem icon={Tag} label={words.tags} onSelect={open("tags")} />}
      <MenuItem
        icon={Copy}
        label={words.duplicate}
        onSelect={() => changing(library.notCopied, duplicate())}
      />
      {isMovable(document, projects) && (
        <MenuItem icon={FolderInput} label={words.move} onSelect={open("move")} />
      )}
      <MenuSeparator />
      {role === "owner" ? (
        <MenuItem icon={Trash2} label={words.remove} onSelect={() => moveToTrash(id, title)} />
      ) : (
        <MenuItem
          icon={LogOut}
          label={words.leave}
          onSelect={() => leave({ kind: "document", id }, name)}
        />
      )}
    </ItemMenu>
  );
}
