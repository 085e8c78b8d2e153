import type { JSONContent } from "@tiptap/core";
import { request, requestJson } from "./request";
import type { ChangePreview, Edit, Passage, User } from "./types";

export interface Remark {
  id: string;
  author: string;
  mine: boolean;
  /** Empty for a first comment that was deleted and has replies. */
  text: string;
  edited: boolean;
  created_at: string;
}

export interface CommentThread {
  id: string;
  /** Empty for the whole document. Null for a deleted passage, which only editors see. */
  quote: string | null;
  resolved: boolean;
  comments: Remark[];
}

export type Reader = Pick<User, "id" | "name" | "email">;

export interface Wording {
  text: string;
  mentions: string[];
}

export interface PendingEdit extends Edit {
  origin: string;
  author: string;
  mine: boolean;
  /** Of the changes that still fit. */
  preview: ChangePreview[];
}

export const commenting = {
  threads: (id: string) =>
    requestJson<{ threads: CommentThread[] }>("GET", `/documents/${id}/comments`),
  people: (id: string) => requestJson<{ people: Reader[] }>("GET", `/documents/${id}/people`),
  start: (id: string, comment: Wording & { selection?: Passage }) =>
    requestJson<CommentThread>("POST", `/documents/${id}/comments`, comment),
  reply: (thread: string, reply: Wording) => request("POST", `/comments/${thread}/replies`, reply),
  change: (comment: string, change: Wording | { resolved: boolean }) =>
    request("PATCH", `/comments/${comment}`, change),
  remove: (comment: string) => request("DELETE", `/comments/${comment}`),
};

export const suggestions = {
  pending: (id: string) =>
    requestJson<{ edits: PendingEdit[] }>("GET", `/documents/${id}/suggestions`),
  make: (
    id: string,
    change: { index: number; before: JSONContent[]; after: JSONContent[]; replaces?: string },
  ) => requestJson<Edit>("POST", `/documents/${id}/suggestions`, change),
  settle: (id: string, choice: { ids: string[]; decision: "accept" | "reject"; tab: string }) =>
    requestJson<{ done: string[]; left: string[] }>(
      "POST",
      `/documents/${id}/suggestions/settle`,
      choice,
    ),
};
