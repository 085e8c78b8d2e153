import { Copy, FolderInput, LogOut, Trash2 } from "lucide-react";
import { useState } from "react";
import { api } from "../../api/api";
import { type ListedProject, projects } from "../../api/projects";
import { type DocumentInfo, mayWrite } from "../../api/types";
import { useBilingual } from "../../i18n/language";
import { MenuItem, MenuSeparator } from "../../ui/Menu";
import { notifyDone } from "../../ui/notices";
import { leave } from "../sharing/leaving";
import { moveToTrash } from "../trash/trashing";
import { changing } from "./changing";
import { ItemMenu, Mover, PinItem } from "./ItemMenu";
import { libraryWords } from "./libraryWords";
import { placeOf } from "./places";
import { useWords } from "./words";

export function DocumentActions({
  document,
  all,
}: {
  document: DocumentInfo;
  all: ListedProject[];
}) {
  const { library, untitled } = useWords();
  const words = useBilingual(libraryWords);
  const [isMoving, setIsMoving] = useState(false);
  const { id, title, role, project, pinned } = document;
  const name = title || untitled;
  const isOwn = role === "owner";
  // Someone else's document moves only within its project, or out of it for the project's owner.
  const open = all.filter((each) => mayWrite(each.role) && (isOwn || each.id === project?.id));
  const duplicate = () =>
    changing(
      library.notCopied,
      api
        .duplicate(id)
        .then((copy) =>
          notifyDone(project && !copy.project ? words.copiedOutside(name) : library.copied(name)),
        ),
    );
  return (
    <>
      <ItemMenu name={name}>
        <PinItem pinned={pinned} pin={(pinned) => api.pin(id, pinned)} />
        <MenuItem icon={Copy} label={words.duplicate} onSelect={duplicate} />
        {(isOwn || open.length > 0) && (
          <MenuItem icon={FolderInput} label={words.move} onSelect={() => setIsMoving(true)} />
        )}
        <MenuSeparator />
        {isOwn ? (
          <MenuItem icon={Trash2} label={words.remove} onSelect={() => moveToTrash(id, title)} />
        ) : (
          <MenuItem
            icon={LogOut}
            label={words.leave}
            onSelect={() => leave({ kind: "document", id }, name)}
          />
        )}
      </ItemMenu>
      {isMoving && (
        <Mover
          name={name}
          from={placeOf(document)}
          projects={open}
          mayLeaveProjects={isOwn || open[0]?.role === "owner"}
          move={(to) => projects.move(id, to)}
          onClose={() => setIsMoving(false)}
        />
      )}
    </>
  );
}
