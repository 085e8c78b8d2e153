/** A run's edits and actions, gathered by the document that they change. */

import type { RunAction } from "../../../api/runs";
import type { Edit, EditStatus } from "../../../api/types";
import type { Standing } from "./changeWords";

export interface DocumentChanges {
  id: string;
  /** The server names no document that is open and only has an edit. */
  title: string | undefined;
  isOpen: boolean;
  edit: Edit | null;
  actions: RunAction[];
}

/** The open document comes first, and the others keep the server's order. */
export function byDocument(edits: Edit[], actions: RunAction[], openId: string | null) {
  const documents = new Map<string, DocumentChanges>();
  function of({ document_id: id, title }: Edit | RunAction): DocumentChanges {
    const known = documents.get(id) ?? {
      id,
      title,
      isOpen: id === openId,
      edit: null,
      actions: [],
    };
    known.title ??= title;
    documents.set(id, known);
    return known;
  }
  for (const edit of edits) of(edit).edit = edit;
  for (const action of actions) of(action).actions.push(action);
  return [...documents.values()].sort((one, other) => Number(other.isOpen) - Number(one.isOpen));
}

/** Gives the status of each change of the text, and of each action. */
export const statusesOf = ({ edit, actions }: DocumentChanges): EditStatus[] =>
  [...(edit?.changes ?? []), ...actions].map(({ status }) => status);

export function standingOf(document: DocumentChanges): Standing {
  const statuses = new Set(statusesOf(document));
  if (statuses.has("proposed")) return "proposed";
  if (statuses.has("applied")) return statuses.size > 1 ? "partly" : "applied";
  return statuses.has("undone") ? "undone" : "rejected";
}

/** Gives the edit and the actions of which something has that status. */
export function partsWith({ edit, actions }: DocumentChanges, status: EditStatus) {
  const edits = edit?.changes.some((change) => change.status === status) ? [edit] : [];
  return [...edits, ...actions.filter((action) => action.status === status)];
}

export const isHeld = (document: DocumentChanges) =>
  partsWith(document, "proposed").some(({ reason }) => reason === "private_source");

export const isNew = ({ actions }: DocumentChanges) =>
  actions.some(({ kind }) => kind === "create");

export const isInTrash = ({ actions }: DocumentChanges) =>
  actions.some(
    ({ kind, status }) =>
      (kind === "create" && status === "undone") || (kind === "trash" && status === "applied"),
  );
