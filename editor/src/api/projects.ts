import { request, requestFile, requestJson } from "./request";
import type { ExportFormat, Project } from "./types";

export type ListedProject = Project & { documents: number };

export const projects = {
  list: () => requestJson<{ projects: ListedProject[] }>("GET", "/projects"),
  create: (name: string) => requestJson<Project>("POST", "/projects", { name }),
  rename: (id: string, name: string) => request("PATCH", `/projects/${id}`, { name }),
  remove: (id: string) => request("DELETE", `/projects/${id}`),
  move: (documentId: string, project_id: string | null) =>
    request("PATCH", `/documents/${documentId}`, { project_id }),
  archive: (id: string, format: ExportFormat) =>
    requestFile(`/projects/${id}/export?format=${format}`),
};
