import { Download, FolderInput, Pencil, Trash2 } from "lucide-react";
import { useState } from "react";
import { files, type KeptFile } from "../../api/files";
import { libraryChanged } from "../../api/libraryChanges";
import { type ListedProject, projects } from "../../api/projects";
import { trash } from "../../api/trash";
import { mayWrite, type Place } from "../../api/types";
import { useWords } from "../../core/words";
import { useBilingual } from "../../i18n/language";
import { FormDialog } from "../../ui/Dialog";
import { Field } from "../../ui/Field";
import { MenuItem, MenuSeparator } from "../../ui/Menu";
import { notifyDone, notifyError } from "../../ui/notices";
import { changing } from "../library/changing";
import { ItemMenu, Mover } from "../library/ItemMenu";
import { fileWords } from "./strings/files";

const LONGEST_NAME = 255;

export const placeOfFile = ({ project, folder_id }: KeptFile): Place => ({
  project_id: project?.id ?? null,
  folder_id,
});

/** The menu of a file. It offers only what this person's role allows. */
export function FileActions({ file, onTrashed }: { file: KeptFile; onTrashed?: () => void }) {
  const words = useBilingual(fileWords);
  const [isNaming, setIsNaming] = useState(false);
  const [movingAmong, setMovingAmong] = useState<ListedProject[] | null>(null);
  const { id, name, role } = file;

  const download = () =>
    Object.assign(document.createElement("a"), {
      href: files.contentUrl(id),
      download: name,
    }).click();

  const startMoving = () =>
    projects.list().then(
      (listed) => setMovingAmong(listed.projects),
      (error: unknown) => notifyError(words.notMoved, error),
    );

  async function remove() {
    await files.trash(id);
    onTrashed?.();
    notifyDone(words.deleted(name), () => changing(words.notRestored, trash.restore(id)));
  }

  return (
    <>
      <ItemMenu name={name}>
        <MenuItem icon={Download} label={words.download} onSelect={download} />
        {mayWrite(role) && (
          <>
            <MenuItem icon={Pencil} label={words.rename} onSelect={() => setIsNaming(true)} />
            <MenuItem icon={FolderInput} label={words.move} onSelect={startMoving} />
          </>
        )}
        {role === "owner" && (
          <>
            <MenuSeparator />
            <MenuItem
              icon={Trash2}
              label={words.remove}
              onSelect={() => changing(words.notDeleted, remove())}
            />
          </>
        )}
      </ItemMenu>
      {isNaming && <Renaming file={file} onClose={() => setIsNaming(false)} />}
      {movingAmong && <Moving file={file} all={movingAmong} onClose={() => setMovingAmong(null)} />}
    </>
  );
}

interface DialogProps {
  file: KeptFile;
  onClose: () => void;
}

/** Selects a name without its suffix, so that typing over it keeps the file's kind. */
const selectStem = (box: HTMLInputElement) =>
  box.setSelectionRange(0, box.value.replace(/(?<=.)\.[^.\s]+$/, "").length);

function Renaming({ file, onClose }: DialogProps) {
  const title = useBilingual(fileWords).rename;
  const label = useWords().account.name;
  return (
    <FormDialog
      title={title}
      onClose={onClose}
      submit={({ name }) => files.change(file.id, { name }).then(libraryChanged)}
    >
      <Field
        label={label}
        name="name"
        defaultValue={file.name}
        maxLength={LONGEST_NAME}
        autoComplete="off"
        autoFocus
        onFocus={({ target }) => selectStem(target)}
      />
    </FormDialog>
  );
}

/** Only the person whom a file belongs to, or an owner of its project, may take it elsewhere. */
function Moving({ file, all, onClose }: DialogProps & { all: ListedProject[] }) {
  const home = all.find(({ id }) => id === file.project?.id);
  const mayLeave = !home || home.role === "owner";
  return (
    <Mover
      name={file.name}
      from={placeOfFile(file)}
      projects={all.filter((project) => mayWrite(project.role) && (mayLeave || project === home))}
      mayLeaveProjects={mayLeave}
      move={(to) => files.change(file.id, to)}
      onClose={onClose}
    />
  );
}
