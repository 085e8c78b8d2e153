import type { Warning } from "../i18n/problem";
import { MOST_BYTES, request, requestJson, tooLarge } from "./request";
import type { Attachment, Memory } from "./types";

/** One that has no document. */
export interface ListedConversation {
  id: string;
  title: string;
  project_id: string | null;
  pinned: boolean;
  created_at: string;
  updated_at: string;
}

export type ConversationChange = Partial<
  Pick<ListedConversation, "title" | "pinned" | "project_id">
>;

export const conversations = {
  list: () => requestJson<{ conversations: ListedConversation[] }>("GET", "/conversations"),
  start: (project_id: string | null) =>
    requestJson<ListedConversation>("POST", "/conversations", { project_id }),
  change: (id: string, change: ConversationChange) =>
    request("PATCH", `/conversations/${id}`, change),
  remove: (id: string) => request("DELETE", `/conversations/${id}`),
};

export type NewAttachment = Attachment & { warnings: Warning[] };

export const attachments = {
  async add(source: File | string): Promise<NewAttachment> {
    if (typeof source === "string")
      return requestJson("POST", "/attachments/text", { text: source });
    if (source.size > MOST_BYTES) throw await tooLarge();
    return requestJson("POST", "/attachments", source);
  },
  get: (id: string) =>
    requestJson<Attachment & { markdown: string }>("GET", `/attachments/${encodeURIComponent(id)}`),
  remove: (id: string) => request("DELETE", `/attachments/${id}`),
};

export const memories = {
  list: () => requestJson<{ memories: Memory[] }>("GET", "/memories"),
  add: (text: string) => request("POST", "/memories", { text }),
  /** With `text`, it is reworded too. */
  keep: (id: string, text?: string) => request("PATCH", `/memories/${id}`, { text }),
  remove: (id: string) => request("DELETE", `/memories/${id}`),
};
