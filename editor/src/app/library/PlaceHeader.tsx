import type { ReactNode } from "react";
import type { ListedProject } from "../../api/projects";
import { type Folder, mayWrite } from "../../api/types";
import { hasAccount } from "../../core/account/account";
import { useWords } from "../../core/words";
import { FolderActions } from "../../features/library/FolderActions";
import { libraryWords } from "../../features/library/libraryWords";
import { PlaceLink } from "../../features/library/PlaceLink";
import { trail } from "../../features/library/places";
import { ProjectMenu } from "../../features/projects/ProjectMenu";
import { useBilingual } from "../../i18n/language";
import { useQuery } from "../../ui/router";

/** Gives the project and the folder that the address names, if they exist. */
export function useOpenPlace(projects: ListedProject[] = []) {
  const wanted = { project_id: useQuery("project"), folder_id: useQuery("folder") };
  const project = projects.find(({ id }) => id === wanted.project_id);
  return { wanted, project, folder: project?.folders.find(({ id }) => id === wanted.folder_id) };
}

interface Props {
  title: string;
  project?: ListedProject;
  folder?: Folder;
  reload: () => void;
  children?: ReactNode;
}

export function PlaceHeader({ title, project, folder, reload, children }: Props) {
  const words = useWords();
  const library = useBilingual(libraryWords);
  return (
    <header className="place-header">
      <div className="place-name">
        {project && folder && (
          <nav className="breadcrumbs" aria-label={library.breadcrumbs}>
            {[{ id: null, name: project.name }, ...trail(project, folder.parent_id)].map(
              ({ id, name }) => (
                <PlaceLink key={id} place={{ project_id: project.id, folder_id: id }}>
                  {name}
                </PlaceLink>
              ),
            )}
          </nav>
        )}
        <h1 title={title}>{title}</h1>
        {project && !folder && <ProjectMenu project={project} reload={reload} />}
        {project && folder && mayWrite(project.role) && (
          <FolderActions folder={folder} project={project} />
        )}
        {project && project.role !== "owner" && hasAccount() && (
          <small>{words.roles[project.role]}</small>
        )}
      </div>
      <div className="place-actions">{children}</div>
    </header>
  );
}
