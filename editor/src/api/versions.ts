import type { JSONContent } from "@tiptap/core";
import { request, requestJson } from "./request";
import type { ChangePreview, Edit, LookDifference } from "./types";

export interface Version {
  id: string;
  /** Empty for an automatic one. */
  name: string;
  authors: string[];
  created_at: string;
}

/** A version's blocks, and what leads from them to another's. */
export interface Comparison {
  content: JSONContent[];
  changes: (ChangePreview & { look?: LookDifference[] })[];
}

/** In place of a version's id: the document as it is now. */
export const PRESENT = "current";

export const versions = {
  list: (documentId: string) =>
    requestJson<{ versions: Version[]; authors_since: string[] }>(
      "GET",
      `/documents/${documentId}/versions`,
    ),
  namePresent: (documentId: string, name: string) =>
    request("POST", `/documents/${documentId}/versions`, { name }),
  rename: (id: string, name: string) => request("PATCH", `/versions/${id}`, { name }),
  compare: (id: string, to: string) => requestJson<Comparison>("GET", `/versions/${id}?to=${to}`),
  restore: (id: string, tab: string) =>
    requestJson<Edit>("POST", `/versions/${id}/restore`, { tab }),
};
