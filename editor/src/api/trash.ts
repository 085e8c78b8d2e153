import { request, requestJson } from "./request";

export interface Trashed {
  id: string;
  title: string;
  trashed_at: string;
}

export const trash = {
  list: () => requestJson<{ documents: Trashed[] }>("GET", "/trash"),
  add: (id: string) => request("DELETE", `/documents/${id}`),
  restore: (id: string) => request("POST", `/trash/${id}/restore`),
  erase: (id: string) => request("DELETE", `/trash/${id}`),
};
