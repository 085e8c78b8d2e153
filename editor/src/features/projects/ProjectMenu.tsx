import { Download, Ellipsis, LogOut, Pencil, Replace, Trash2 } from "lucide-react";
import { Suspense, useState } from "react";
import { type ListedProject, projects } from "../../api/projects";
import { EXPORT_FORMATS, mayWrite } from "../../api/types";
import { hasAccount } from "../../core/account/account";
import { download } from "../../core/shell/download";
import { language, useBilingual } from "../../i18n/language";
import { useStore } from "../../state/store";
import { ConfirmDialog } from "../../ui/ConfirmDialog";
import { NameDialog } from "../../ui/Dialog";
import { IconButton } from "../../ui/IconButton";
import { Menu, MenuItem, MenuLabel, MenuSeparator } from "../../ui/Menu";
import { redirect } from "../../ui/router";
import { lazyPart } from "../../ui/upgrade";
import { FORMAT_NAMES } from "../export/formatNames";
import { leave } from "../sharing/leaving";
import { useWords } from "../sharing/words";
import { projectWords } from "./strings/projects";

const ReplaceDialog = lazyPart(() => import("../replacing/ReplaceDialog"));

interface Props {
  project: ListedProject;
  reload: () => void;
}

export function ProjectMenu({ project, reload }: Props) {
  const words = useBilingual(projectWords);
  const { share } = useWords();
  const reading = useStore(language);
  const [isNaming, setIsNaming] = useState(false);
  const [isRemoving, setIsRemoving] = useState(false);
  const [isReplacing, setIsReplacing] = useState(false);

  async function remove() {
    await projects.remove(project.id);
    redirect("/");
    reload();
  }

  async function leaveProject() {
    if (await leave({ kind: "project", id: project.id }, project.name)) redirect("/");
  }

  return (
    <>
      <Menu trigger={<IconButton icon={Ellipsis} label={words.actions} />}>
        {mayWrite(project.role) && hasAccount() && (
          <MenuItem icon={Replace} label={words.replace} onSelect={() => setIsReplacing(true)} />
        )}
        {project.role === "owner" ? (
          <>
            <MenuItem icon={Pencil} label={words.rename} onSelect={() => setIsNaming(true)} />
            <MenuItem icon={Trash2} label={words.remove} onSelect={() => setIsRemoving(true)} />
          </>
        ) : (
          hasAccount() && (
            <MenuItem icon={LogOut} label={share.leaveProject} onSelect={leaveProject} />
          )
        )}
        {hasAccount() && <MenuSeparator />}
        <MenuLabel>{words.download}</MenuLabel>
        {EXPORT_FORMATS.map((format) => (
          <MenuItem
            key={format}
            icon={Download}
            label={FORMAT_NAMES[format][reading]}
            onSelect={() => download(() => projects.archive(project.id, format))}
          />
        ))}
        <MenuItem
          icon={Download}
          label={words.documentsOnly}
          onSelect={() => download(() => projects.archive(project.id, "md", true))}
        />
      </Menu>
      {isRemoving && (
        <ConfirmDialog
          {...words.confirmRemoval(project.name)}
          confirm={remove}
          onClose={() => setIsRemoving(false)}
        />
      )}
      {isReplacing && (
        <Suspense>
          <ReplaceDialog project={project} onClose={() => setIsReplacing(false)} />
        </Suspense>
      )}
      {isNaming && (
        <NameDialog
          title={words.rename}
          name={project.name}
          submit={(name) => projects.rename(project.id, name).then(reload)}
          onClose={() => setIsNaming(false)}
        />
      )}
    </>
  );
}
