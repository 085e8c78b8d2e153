import { call } from "./call";

export type {
  Comparison,
  DifferenceView as Difference,
  VersionChange,
  VersionView as Version,
} from "./schema";

/** In place of a version's id: the document as it is now. */
export const PRESENT = "current";

export const versions = {
  list: (documentId: string) => call("GET /documents/{id}/versions", { path: { id: documentId } }),
  namePresent: (documentId: string, name: string) =>
    call("POST /documents/{id}/versions", { path: { id: documentId }, body: { name } }),
  rename: (id: string, name: string) =>
    call("PATCH /versions/{id}", { path: { id }, body: { name } }),
  compare: (id: string, to: string) => call("GET /versions/{id}", { path: { id }, query: { to } }),
  /** Restores all of the version, or else one difference between it and the present. */
  restore: (id: string, tab: string, difference?: string) =>
    call("POST /versions/{id}/restore", { path: { id }, body: { tab, difference } }),
};
