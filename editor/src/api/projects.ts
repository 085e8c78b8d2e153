import { request, requestFile, requestJson } from "./request";
import type { ExportFormat, Folder, Place, Project, Role } from "./types";

export type ListedProject = Project & {
  documents: number;
  role: Role;
  instructions: string;
  folders: Folder[];
};

export const projects = {
  list: () => requestJson<{ projects: ListedProject[] }>("GET", "/projects"),
  create: (name: string) => requestJson<Project>("POST", "/projects", { name }),
  rename: (id: string, name: string) => request("PATCH", `/projects/${id}`, { name }),
  instruct: (id: string, instructions: string) =>
    request("PATCH", `/projects/${id}`, { instructions }),
  remove: (id: string) => request("DELETE", `/projects/${id}`),
  move: (documentId: string, place: Place) => request("PATCH", `/documents/${documentId}`, place),
  archive: (id: string, format: ExportFormat) =>
    requestFile(`/projects/${id}/export?format=${format}`),
};

export const folders = {
  create: ({ project_id, folder_id }: Place, name: string) =>
    request("POST", `/projects/${project_id}/folders`, { name, parent_id: folder_id }),
  change: (id: string, change: Partial<Omit<Folder, "id">>) =>
    request("PATCH", `/folders/${id}`, change),
  remove: (id: string) => request("DELETE", `/folders/${id}`),
};
