import type { JSONContent } from "@tiptap/core";
import type { Warning } from "../i18n/problem";
import { request, requestFile, requestJson } from "./request";
import type {
  ChatMessage,
  DocumentInfo,
  DocumentLink,
  Edit,
  EditAction,
  ExportFormat,
  Instruction,
  ModelInfo,
  Place,
  User,
} from "./types";

type Created = DocumentInfo & { warnings: Warning[] };
type Thread = { messages: ChatMessage[]; instructions: Instruction[] };

export const api = {
  session: () => requestJson<User>("GET", "/session"),
  signIn: (fields: Record<string, string>) => requestJson<User>("POST", "/session", fields),
  signOut: () => request("DELETE", "/session"),
  setReview: (review: boolean) => requestJson<User>("PATCH", "/session", { review }),
  setProfile: (fields: Record<string, string>) => requestJson<User>("PATCH", "/session", fields),
  setUp: (fields: Record<string, string>) => requestJson<User>("POST", "/setup", fields),

  documents: () => requestJson<{ documents: DocumentInfo[] }>("GET", "/documents"),
  document: (id: string) => requestJson<DocumentInfo>("GET", `/documents/${id}`),
  createDocument: (start: Place & { template?: string }) =>
    requestJson<Created>("POST", "/documents", start),
  welcome: (language: string) =>
    requestJson<{ id: string | null }>("POST", "/welcome", { language }),
  duplicate: (id: string) => requestJson<Created>("POST", `/documents/${id}/duplicate`),
  pin: (id: string, pinned: boolean) => request(pinned ? "PUT" : "DELETE", `/documents/${id}/pin`),

  exportDocument: (id: string, format: ExportFormat) =>
    requestFile(`/documents/${id}/export?format=${format}`),

  uploadImage: (id: string, file: File) =>
    requestJson<{ src: string }>("POST", `/documents/${id}/assets`, file),
  imageUrl: (id: string, src: string) =>
    /^data:image\//i.test(src) ? src : `/api/documents/${id}/assets?src=${encodeURIComponent(src)}`,

  // Front matter is always read: the editor makes code of it if it lands further down.
  readMarkdown: (markdown: string, definitions: JSONContent[], signal: AbortSignal) =>
    requestJson<{ content: JSONContent[]; warnings: Warning[] }>(
      "POST",
      "/markdown/read",
      { markdown, definitions, at_start: true },
      signal,
    ),
  writeMarkdown: (content: JSONContent[], signal: AbortSignal) =>
    requestJson<{ markdown: string }>("POST", "/markdown/write", { content }, signal),

  source: (id: string) => requestJson<{ markdown: string }>("GET", `/documents/${id}/source`),
  changeSource: (id: string, change: { before: string; after: string; tab: string }) =>
    requestJson<Edit>("POST", `/documents/${id}/source`, change),

  // `chat` is the path of a document's thread or of a conversation's.
  thread: (chat: string) => requestJson<Thread>("GET", chat),
  forgetInstruction: (chat: string, subject: string) =>
    request("DELETE", `${chat}/instructions/${encodeURIComponent(subject)}`),
  keepAnswer: (id: string) => requestJson<DocumentLink>("POST", `/messages/${id}/document`),

  edit: (id: string) => requestJson<Edit>("GET", `/edits/${id}`),
  settleEdit: (id: string, action: EditAction, choice: { tab?: string; only?: number[] } = {}) =>
    requestJson<Edit>("POST", `/edits/${id}/${action}`, choice),

  model: () => requestJson<ModelInfo>("GET", "/model"),
  downloadModel: () => requestJson<ModelInfo>("POST", "/model/download"),
};
