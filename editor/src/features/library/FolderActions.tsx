import { FolderInput, FolderPlus, Pencil, Trash2 } from "lucide-react";
import { useState } from "react";
import { libraryChanged } from "../../api/libraryChanges";
import { folders, type ListedProject } from "../../api/projects";
import type { Folder, Place } from "../../api/types";
import { useBilingual } from "../../i18n/language";
import { ConfirmDialog } from "../../ui/ConfirmDialog";
import { NameDialog } from "../../ui/Dialog";
import { FoldingButton } from "../../ui/IconButton";
import { MenuItem, MenuSeparator } from "../../ui/Menu";
import { address, redirect } from "../../ui/router";
import { ItemMenu, Mover } from "./ItemMenu";
import { libraryWords } from "./libraryWords";
import { placePath, trail } from "./places";

export function NewFolder({ place }: { place: Place }) {
  const label = useBilingual(libraryWords).newFolder;
  const [isNaming, setIsNaming] = useState(false);
  return (
    <>
      <FoldingButton
        className="button folding minor"
        icon={FolderPlus}
        label={label}
        title={label}
        onClick={() => setIsNaming(true)}
      />
      {isNaming && (
        <NameDialog
          title={label}
          name=""
          submit={(name) => folders.create(place, name).then(libraryChanged)}
          onClose={() => setIsNaming(false)}
        />
      )}
    </>
  );
}

export function FolderActions({ folder, project }: { folder: Folder; project: ListedProject }) {
  const words = useBilingual(libraryWords);
  const [dialog, setDialog] = useState<"name" | "move" | "remove" | null>(null);
  const { id, name, parent_id } = folder;
  const above = { project_id: project.id, folder_id: parent_id };
  const close = () => setDialog(null);
  const outsideIt = () =>
    project.folders.filter((each) => !trail(project, each.id).some((above) => above.id === id));

  async function remove() {
    await folders.remove(id);
    if (address.get().includes(`folder=${id}`)) redirect(placePath(above));
    libraryChanged();
  }

  return (
    <>
      <ItemMenu name={name}>
        <MenuItem icon={Pencil} label={words.rename} onSelect={() => setDialog("name")} />
        <MenuItem icon={FolderInput} label={words.move} onSelect={() => setDialog("move")} />
        <MenuSeparator />
        <MenuItem icon={Trash2} label={words.remove} onSelect={() => setDialog("remove")} />
      </ItemMenu>
      {dialog === "name" && (
        <NameDialog
          title={words.rename}
          name={name}
          submit={(name) => folders.change(id, { name }).then(libraryChanged)}
          onClose={close}
        />
      )}
      {dialog === "remove" && (
        <ConfirmDialog {...words.confirmFolderRemoval(name)} confirm={remove} onClose={close} />
      )}
      {dialog === "move" && (
        <Mover
          name={name}
          from={above}
          projects={[{ ...project, folders: outsideIt() }]}
          mayLeaveProjects={false}
          move={(to) => folders.change(id, { parent_id: to.folder_id })}
          onClose={close}
        />
      )}
    </>
  );
}
