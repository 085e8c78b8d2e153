import { call, download, submit } from "./call";
import type { ChosenChanges, NewDocument, NewSource, Routes, TreeNode } from "./schema";
import type { Chat, EditAction, ExportFormat } from "./types";

type Fields = Record<string, string>;

export type ListQuery = Routes["GET /documents"]["query"];

export const api = {
  session: () => call("GET /session"),
  signIn: (fields: Fields) => submit("POST /session", fields),
  signOut: () => call("DELETE /session"),
  setReview: (review: boolean) => call("PATCH /session", { body: { review } }),
  setProfile: (fields: Fields) => submit("PATCH /session", fields),
  setUp: (fields: Fields) => submit("POST /setup", fields),
  deleteAccount: (fields: Fields) => submit("POST /account/delete", fields),

  /** The query always has a limit, since the whole list may be very long. */
  documents: (query: ListQuery & { limit: number }) => call("GET /documents", { query }),
  document: (id: string) => call("GET /documents/{id}", { path: { id } }),
  createDocument: (body: NewDocument) => call("POST /documents", { body }),
  welcome: (language: "en" | "fr") => call("POST /welcome", { body: { language } }),
  duplicate: (id: string, language: "en" | "fr") =>
    call("POST /documents/{id}/duplicate", { path: { id }, body: { language } }),
  visit: (id: string) => call("POST /documents/{id}/visit", { path: { id } }),
  pin: (id: string, pinned: boolean) =>
    call(`${pinned ? "PUT" : "DELETE"} /documents/{id}/pin`, { path: { id } }),

  exportDocument: (id: string, format: ExportFormat) =>
    download("GET /documents/{id}/export", { path: { id }, query: { format } }),

  imageUrl: (id: string, src: string) =>
    /^data:image\//i.test(src) ? src : `/api/documents/${id}/assets?src=${encodeURIComponent(src)}`,

  // Front matter is always read: the editor makes code of it if it lands further down.
  readMarkdown(markdown: string, definitions: TreeNode[], signal: AbortSignal) {
    // The generator takes `definitions` for a keyword, so the body's type lacks it.
    const body = { markdown, definitions, at_start: true };
    return call("POST /markdown/read", { body, signal });
  },
  writeMarkdown: (content: TreeNode[], signal: AbortSignal) =>
    call("POST /markdown/write", { body: { content }, signal }),

  source: (id: string) => call("GET /documents/{id}/source", { path: { id } }),
  changeSource: (id: string, body: NewSource) =>
    call("POST /documents/{id}/source", { path: { id }, body }),

  thread: ({ kind, id }: Chat) => call(`GET /${kind}s/{id}/chat`, { path: { id } }),
  stopRun: (id: string) => call("POST /runs/{id}/stop", { path: { id } }),
  forgetInstruction: ({ kind, id }: Chat, subject: string) =>
    call(`DELETE /${kind}s/{id}/chat/instructions/{subject}`, { path: { id, subject } }),
  readAhead: (id: string) => call("POST /documents/{id}/chat/read-ahead", { path: { id } }),
  keepAnswer: (id: string) => call("POST /messages/{id}/document", { path: { id } }),

  edit: (id: string) => call("GET /edits/{id}", { path: { id } }),
  settleEdit: (id: string, action: EditAction, choice: ChosenChanges = {}) =>
    action === "undo" || action === "publish"
      ? call(`POST /edits/{id}/${action}`, { path: { id } })
      : call(`POST /edits/{id}/${action}`, { path: { id }, body: choice }),

  model: () => call("GET /model"),
  modelStanding: () => call("GET /model/standing"),
  downloadModel: () => call("POST /model/download"),
};
