/** Finding, naming and filing documents. */

import { api, type ListQuery } from "./api";
import { call, download } from "./call";
import type { ExportFormat, Place } from "./types";

export type { Filed, ListedDocument } from "./schema";

/** The parameters that narrow a list, and that a search takes too. */
export type FilterQuery = Pick<
  ListQuery,
  `${"changed" | "created"}_${"after" | "before"}` | "author" | "template" | "kind" | "tag"
>;

/** The most documents that the server files in one request. */
export const MOST_AT_ONCE = 500;

/** Proxies limit the length of an address. */
const IDS_IN_AN_ADDRESS = 100;

/** Gives those of the documents that this person may read. */
export async function documentsAmong(ids: string[]) {
  const distinct = [...new Set(ids)];
  const pages = [];
  for (let start = 0; start < distinct.length; start += IDS_IN_AN_ADDRESS) {
    const id = distinct.slice(start, start + IDS_IN_AN_ADDRESS);
    pages.push(api.documents({ id, limit: id.length }));
  }
  return (await Promise.all(pages)).flatMap(({ documents }) => documents);
}

export const library = {
  rename: (id: string, title: string | null) =>
    call("PATCH /documents/{id}", { path: { id }, body: { title } }),
  filterChoices: (project_id: string | null) =>
    call("GET /document-filters", { query: { project_id } }),
  tags: (project_id: string | null) => call("GET /tags", { query: { project_id } }),

  move: (ids: string[], place: Place) => call("POST /documents/move", { body: { ids, ...place } }),
  tag: (ids: string[], add: string[], remove: string[]) =>
    call("POST /documents/tag", { body: { ids, add, remove } }),
  trash: (ids: string[]) => call("POST /documents/trash", { body: { ids } }),
  restore: (ids: string[]) => call("POST /documents/restore", { body: { ids } }),
  archive: (ids: string[], format: ExportFormat) =>
    download("POST /documents/export", { body: { ids, format } }),
};
