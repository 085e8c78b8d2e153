import type { JSONContent } from "@tiptap/core";
import { request, requestJson } from "./request";

export interface Recovered {
  id: string;
  text: string;
  blocks: JSONContent[];
  created_at: string;
}

export const recoveredTexts = {
  list: (documentId: string) =>
    requestJson<{ recovered: Recovered[] }>("GET", `/documents/${documentId}/recovered`),
  remove: (id: string) => request("DELETE", `/recovered/${id}`),
};
