import type { ListedProject } from "../../api/projects";
import type { DocumentInfo, Folder, Place } from "../../api/types";

export const CONVERSATIONS_PATH = "/?view=conversations";
export const RECENT_PATH = "/?view=recent";

export function placePath({ project_id, folder_id }: Place): string {
  if (!project_id) return "/";
  return `/?project=${project_id}${folder_id ? `&folder=${folder_id}` : ""}`;
}

/** Gives the address of a new conversation, with `ask` waiting in its box. */
export function newConversationPath(project: string | null, ask?: string): string {
  const query = String(new URLSearchParams({ ...(project && { project }), ...(ask && { ask }) }));
  return query ? `/c/new?${query}` : "/c/new";
}

export const placeOf = ({ project, folder_id }: DocumentInfo): Place => ({
  project_id: project?.id ?? null,
  folder_id: folder_id ?? null,
});

const indexes = new WeakMap<Folder[], Map<string | null, Folder>>();

/** Gives the folders from the top of the project down to this one. */
export function trail({ folders }: ListedProject, id: string | null): Folder[] {
  const byId = indexes.get(folders) ?? new Map(folders.map((folder) => [folder.id, folder]));
  indexes.set(folders, byId);
  const found: Folder[] = [];
  // Two people who move folders at once must not be able to hang the page.
  for (let at = byId.get(id); at && !found.includes(at); at = byId.get(at.parent_id))
    found.unshift(at);
  return found;
}

export const placeName = (project: ListedProject, folderId: string | null) =>
  [project, ...trail(project, folderId)].map(({ name }) => name).join(" / ");

type Placed = Pick<DocumentInfo, "project" | "folder_id">;

/** Says where a document or a file is, in words. */
export function whereIs({ project, folder_id }: Placed, projects: ListedProject[]) {
  const listed = projects.find(({ id }) => id === project?.id);
  return listed ? placeName(listed, folder_id) : project?.name;
}

/** Gives the text of a row's location. The name of the `open` project goes without saying. */
export function locationOf(item: Placed, projects: ListedProject[], open?: ListedProject): string {
  if (!open) return whereIs(item, projects) ?? "";
  return trail(open, item.folder_id)
    .map(({ name }) => name)
    .join(" / ");
}
