import type { ListedProject } from "../../api/projects";
import { alphabetically } from "./order";
import { trail } from "./places";

/** Gives the folders that lie right in this one, or at the top of the project, by name. */
export const foldersIn = ({ folders }: ListedProject, parentId: string | null) =>
  folders
    .filter(({ parent_id }) => parent_id === parentId)
    .sort((one, other) => alphabetically(one.name, other.name));

/** Gives the number of documents that each folder holds at any depth, by its id. */
export function documentCounts(project: ListedProject): Map<string, number> {
  const counts = new Map<string, number>();
  for (const folder of project.folders) {
    for (const { id } of trail(project, folder.id)) {
      counts.set(id, (counts.get(id) ?? 0) + folder.documents);
    }
  }
  return counts;
}
