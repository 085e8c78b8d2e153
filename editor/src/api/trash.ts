import { call } from "./call";

export type { TrashedDocument as Trashed } from "./schema";

export const trash = {
  list: () => call("GET /trash"),
  add: (id: string) => call("DELETE /documents/{id}", { path: { id } }),
  restore: (id: string) => call("POST /trash/{id}/restore", { path: { id } }),
  erase: (id: string) => call("DELETE /trash/{id}", { path: { id } }),
};
