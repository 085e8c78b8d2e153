import type { KeyboardEvent } from "react";
import type { DocumentInfo } from "../../../api/types";
import type { Selection } from "./selection";
import { trashAll } from "./trashAll";

/** Handles a key in a list of documents, whose rows hold their document's id as `data-id`. */
export function onListKey(event: KeyboardEvent, shown: DocumentInfo[], selection: Selection) {
  const focused = event.target as HTMLElement;
  const row = focused.closest<HTMLElement>("li[data-id]");
  const id = row?.dataset.id;
  // The button of a row's menu has keys of its own.
  if (!id || !focused.matches("a, input")) return;

  if (event.key === "ArrowDown" || event.key === "ArrowUp") {
    const next = event.key === "ArrowDown" ? row.nextElementSibling : row.previousElementSibling;
    if (!(next instanceof HTMLElement && next.dataset.id)) return;
    next.querySelector<HTMLElement>(focused.localName)?.focus();
    if (event.shiftKey) selection.extend(id, next.dataset.id);
  } else if (event.key === " " && focused.matches("a")) {
    selection.toggle(id, event.shiftKey);
  } else if (event.key.toLowerCase() === "a" && (event.ctrlKey || event.metaKey)) {
    selection.set(shown);
  } else if (event.key === "Escape") {
    selection.set([]);
  } else if (event.key === "Delete" && selection.documents.length > 0) {
    if (!event.repeat) void trashAll(selection.documents);
  } else {
    return;
  }
  event.preventDefault();
}
