import { call, download } from "./call";
import type { FolderChange } from "./schema";
import type { ExportFormat, Place } from "./types";

export type { ProjectView as ListedProject } from "./schema";

export const projects = {
  list: () => call("GET /projects"),
  create: (name: string) => call("POST /projects", { body: { name } }),
  rename: (id: string, name: string) =>
    call("PATCH /projects/{id}", { path: { id }, body: { name } }),
  instruct: (id: string, instructions: string) =>
    call("PATCH /projects/{id}", { path: { id }, body: { instructions } }),
  remove: (id: string) => call("DELETE /projects/{id}", { path: { id } }),
  archive: (id: string, format: ExportFormat, documents_only = false) =>
    download("GET /projects/{id}/export", { path: { id }, query: { format, documents_only } }),
};

export const folders = {
  create: ({ project_id, folder_id }: Place, name: string) =>
    call("POST /projects/{id}/folders", {
      path: { id: `${project_id}` },
      body: { name, parent_id: folder_id },
    }),
  change: (id: string, body: FolderChange) => call("PATCH /folders/{id}", { path: { id }, body }),
  remove: (id: string) => call("DELETE /folders/{id}", { path: { id } }),
};
