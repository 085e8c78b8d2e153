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

/** The least that can be brought back alone, and where it stands in the version. */
export interface Difference {
  id: string;
  from: number;
  to: number;
  /** What stands in its place in the newer state: words, or whole nodes. */
  added: JSONContent[];
  /** The words among those that are new. */
  text: string;
}

export interface VersionChange extends ChangePreview {
  look?: LookDifference[];
  differences: Difference[];
}

/** A version's blocks, and what leads from them to another's. */
export interface Comparison {
  content: JSONContent[];
  changes: VersionChange[];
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
  /** All of the version, or else one difference between it and the present. */
  restore: (id: string, tab: string, difference?: string) =>
    requestJson<Edit>("POST", `/versions/${id}/restore`, { tab, difference }),
};
