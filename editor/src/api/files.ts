/** The files that projects keep as they are. */

import { call, open, sendFiles } from "./call";
import type { FilterQuery } from "./library";
import type { PickedFile } from "./request";
import type { FileChange } from "./schema";
import type { Place } from "./types";

export type { FileView as KeptFile } from "./schema";

/** The address of a file's page, which is also how a document links to it. */
export const filePath = (id: string) => `/f/${id}`;

/** It asks for the files that lie right in a place. With no project, they are the person's own. */
export interface FileQuery extends Place, FilterQuery {
  /** It also asks for those of the folders below or, with no project, of every project. */
  deep?: boolean;
  /** Words that the name holds. */
  q?: string;
}

export const files = {
  /** The folders in the file's path are made under the place. */
  add({ file, path }: PickedFile, place: Place, onProgress: (part: number) => void) {
    const query = { folder_id: place.folder_id, subfolders: path.replace(/\/?[^/]*$/, "") };
    const parts = { path: { id: `${place.project_id}` }, query };
    return sendFiles("POST /projects/{id}/files", parts, [{ file, path }], onProgress);
  },

  page: ({ project_id: id, folder_id, ...narrowing }: FileQuery, cursor: string | null) =>
    id
      ? call("GET /projects/{id}/files", {
          path: { id },
          query: { ...narrowing, folder_id, top: !folder_id, cursor },
        })
      : call("GET /files", { query: { ...narrowing, cursor } }),

  /** Gives the first page of those in any folder of the project whose name holds these words. */
  find: (id: string, q: string) => call("GET /projects/{id}/files", { path: { id }, query: { q } }),

  get: (id: string) => call("GET /files/{id}", { path: { id } }),
  change: (id: string, body: FileChange) => call("PATCH /files/{id}", { path: { id }, body }),
  trash: (id: string) => call("DELETE /files/{id}", { path: { id } }),
  trashed: () => call("GET /trash/files"),
  contentUrl: (id: string) => `/api/files/${id}/content`,
  pictureUrl: (id: string) => `/api/files/${id}/picture`,
  bytes: async (id: string) =>
    (await open("GET /files/{id}/content", { path: { id } })).arrayBuffer(),
};
