import type { ListedProject } from "../../api/projects";
import { alphabetically } from "./order";
import { trail } from "./places";

/** Gives the folders that lie right in this one, or at the top of the project, by name. */
export const foldersIn = ({ folders }: ListedProject, parentId: string | null) =>
  folders
    .filter(({ parent_id }) => parent_id === parentId)
    .sort((one, other) => alphabetically(one.name, other.name));

export interface Counts {
  documents: number;
  files: number;
}

export const NOTHING: Counts = { documents: 0, files: 0 };

/** Gives how much each folder holds at any depth, by its id. */
export function folderCounts(project: ListedProject): Map<string, Counts> {
  const counts = new Map<string, Counts>();
  for (const folder of project.folders) {
    for (const { id } of trail(project, folder.id)) {
      const { documents, files } = counts.get(id) ?? NOTHING;
      counts.set(id, { documents: documents + folder.documents, files: files + folder.files });
    }
  }
  return counts;
}
