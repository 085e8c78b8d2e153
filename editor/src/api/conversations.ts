import { call, sendFiles } from "./call";
import { MOST_BYTES, tooLarge } from "./request";
import type { ConversationChange, NewAttachment } from "./schema";

export type {
  ConversationChange,
  ConversationView as ListedConversation,
  NewAttachment,
} from "./schema";

export const conversations = {
  list: () => call("GET /conversations"),
  start: (project_id: string | null, signal?: AbortSignal) =>
    call("POST /conversations", { body: { project_id }, signal }),
  change: (id: string, body: ConversationChange) =>
    call("PATCH /conversations/{id}", { path: { id }, body }),
  remove: (id: string) => call("DELETE /conversations/{id}", { path: { id } }),
  revision: (id: string) => call("GET /conversations/{id}/revision", { path: { id } }),
};

export const attachments = {
  async add(source: File | string): Promise<NewAttachment> {
    if (typeof source === "string") {
      return call("POST /attachments/text", { body: { text: source } });
    }
    if (source.size > MOST_BYTES) throw await tooLarge();
    return sendFiles("POST /attachments", {}, [{ file: source, path: source.name }]);
  },
  get: (id: string) => call("GET /attachments/{id}", { path: { id } }),
  remove: (id: string) => call("DELETE /attachments/{id}", { path: { id } }),
};

export const memories = {
  list: () => call("GET /memories"),
  add: (text: string) => call("POST /memories", { body: { text } }),
  /** With `text`, it is reworded too. */
  keep: (id: string, text?: string) =>
    call("PATCH /memories/{id}", { path: { id }, body: { text } }),
  remove: (id: string) => call("DELETE /memories/{id}", { path: { id } }),
};
