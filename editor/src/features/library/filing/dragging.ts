/** Dragging documents to a folder or a project. */

import { type DragEvent, useState } from "react";
import type { ListedProject } from "../../../api/projects";
import type { DocumentInfo, Place } from "../../../api/types";
import type { Asked } from "./FilingDialog";
import { changingHands, mayMove, moveAll } from "./moving";
import { said, someOf } from "./outcome";

/** It marks a drag as this page's own. */
const DOCUMENTS = "application/x-coscribe-documents";

interface Dragged {
  documents: DocumentInfo[];
  projects: ListedProject[];
  /** Opens a dialog of the list that they come from. */
  ask: (asked: Asked) => void;
}

/** What is being dragged. A browser shows a drag's own data only once it is dropped. */
let dragged: Dragged | null = null;

export const isDragging = () => dragged !== null;

export function startDrag(event: DragEvent, what: Dragged) {
  dragged = what;
  event.dataTransfer.setData(DOCUMENTS, "true");
  event.dataTransfer.effectAllowed = "all";
  const label = document.createElement("div");
  label.className = "drag-label";
  label.textContent = said().dragged(someOf(what.documents));
  document.body.append(label);
  event.dataTransfer.setDragImage(label, 0, 0);
  // The browser takes its picture once this event is over.
  setTimeout(() => label.remove());
}

export function endDrag(): void {
  dragged = null;
}

/** Gives the attributes of an element that takes the documents dropped on it to that place. */
export function useDropTarget(to: Place) {
  const [isOver, setIsOver] = useState(false);

  function accepted(event: DragEvent) {
    if (!dragged || !event.dataTransfer.types.includes(DOCUMENTS)) return null;
    const { documents, projects } = dragged;
    return documents.some((document) => mayMove(document, to, projects)) ? dragged : null;
  }

  function onDragOver(event: DragEvent) {
    if (!accepted(event)) return;
    event.preventDefault();
    event.dataTransfer.dropEffect = "move";
    setIsOver(true);
  }

  function onDrop(event: DragEvent) {
    setIsOver(false);
    const dropped = accepted(event);
    if (!dropped) return;
    event.preventDefault();
    const { documents, projects, ask } = dropped;
    endDrag();
    if (changingHands(documents, to, projects).length > 0) ask({ dialog: "move", documents, to });
    else void moveAll(documents, to, projects);
  }

  const onDragLeave = () => setIsOver(false);
  return { "data-drop-target": isOver || undefined, onDragOver, onDragLeave, onDrop };
}
