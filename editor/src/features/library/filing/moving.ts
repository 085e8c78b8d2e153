/** Moving documents. The server decides; these rules say what to offer, and what to warn of. */

import { library } from "../../../api/library";
import type { ListedProject } from "../../../api/projects";
import { type DocumentInfo, mayWrite, type Place } from "../../../api/types";
import { language } from "../../../i18n/language";
import { notifyDone } from "../../../ui/notices";
import { libraryWords } from "../libraryWords";
import { placeName, placeOf, placePath } from "../places";
import { fileAll, said, someOf } from "./outcome";

export const projectAt = ({ project_id }: Place, projects: ListedProject[]) =>
  projects.find(({ id }) => id === project_id);

const isAt = (document: DocumentInfo, place: Place) =>
  placePath(placeOf(document)) === placePath(place);

/** Says whether the document may leave its project, or be given to one if it has none. */
export function mayChangeHands(document: DocumentInfo, projects: ListedProject[]): boolean {
  const owner = projectAt(placeOf(document), projects) ?? document;
  return owner.role === "owner";
}

/** Says whether this person may move the document there, and it is not there already. */
export function mayMove(document: DocumentInfo, to: Place, projects: ListedProject[]): boolean {
  const target = projectAt(to, projects);
  if (isAt(document, to) || (target && !mayWrite(target.role))) return false;
  return (target && target.id === document.project?.id) || mayChangeHands(document, projects);
}

/** Says whether there is any place that this person may move the document to. */
export function isMovable(document: DocumentInfo, projects: ListedProject[]): boolean {
  const project = projectAt(placeOf(document), projects);
  return project ? mayWrite(project.role) : document.role === "owner";
}

/** Gives those of the documents that would change hands by going there. */
export const changingHands = (documents: DocumentInfo[], to: Place, projects: ListedProject[]) =>
  documents.filter(
    (document) => placeOf(document).project_id !== to.project_id && mayMove(document, to, projects),
  );

/** Moves the documents, and offers to undo it unless they were given away for good. */
export async function moveAll(documents: DocumentInfo[], to: Place, projects: ListedProject[]) {
  const elsewhere = documents.filter((document) => !isAt(document, to));
  const moved = await fileAll(elsewhere, (ids) => library.move(ids, to), said().notMoved);
  if (moved.length === 0) return;
  const target = projectAt(to, projects);
  const label = target ? placeName(target, to.folder_id) : libraryWords[language.get()].noProject;
  const mayUndo =
    !target || target.role === "owner" || moved.every(({ project }) => project?.id === target.id);
  notifyDone(said().moved(someOf(moved), label), mayUndo ? () => moveBack(moved) : undefined);
}

async function moveBack(documents: DocumentInfo[]): Promise<void> {
  const origins = new Map(documents.map(placeOf).map((place) => [placePath(place), place]));
  for (const origin of origins.values()) {
    const from = documents.filter((document) => isAt(document, origin));
    await fileAll(from, (ids) => library.move(ids, origin), said().notMoved);
  }
}
