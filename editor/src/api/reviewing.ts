import { call } from "./call";
import type { CommentChange, NewReply, NewSuggestion, NewThread, Settlement } from "./schema";

export type {
  CommentView as Remark,
  Mentionable as Reader,
  PendingEdit,
  ThreadView as CommentThread,
} from "./schema";

export type Wording = Required<NewReply>;

export const commenting = {
  threads: (id: string) => call("GET /documents/{id}/comments", { path: { id } }),
  people: (id: string) => call("GET /documents/{id}/people", { path: { id } }),
  start: (id: string, body: NewThread) =>
    call("POST /documents/{id}/comments", { path: { id }, body }),
  reply: (thread: string, body: NewReply) =>
    call("POST /comments/{id}/replies", { path: { id: thread }, body }),
  change: (id: string, body: CommentChange) => call("PATCH /comments/{id}", { path: { id }, body }),
  remove: (id: string) => call("DELETE /comments/{id}", { path: { id } }),
};

export const suggestions = {
  pending: (id: string) => call("GET /documents/{id}/suggestions", { path: { id } }),
  make: (id: string, body: NewSuggestion) =>
    call("POST /documents/{id}/suggestions", { path: { id }, body }),
  settle: (id: string, body: Settlement) =>
    call("POST /documents/{id}/suggestions/settle", { path: { id }, body }),
};
