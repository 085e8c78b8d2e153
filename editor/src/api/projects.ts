import { request, requestFile, requestJson } from "./request";
import type { ExportFormat, Project, Role, Warning } from "./types";

export type ListedProject = Project & { documents: number; role: Role };

export const projects = {
  list: () => requestJson<{ projects: ListedProject[] }>("GET", "/projects"),
  create: (name: string) => requestJson<Project>("POST", "/projects", { name }),
  rename: (id: string, name: string) => request("PATCH", `/projects/${id}`, { name }),
  remove: (id: string) => request("DELETE", `/projects/${id}`),
  move: (documentId: string, project_id: string | null) =>
    request("PATCH", `/documents/${documentId}`, { project_id }),
  async archive(id: string, format: ExportFormat) {
    const { file, warnings } = await requestFile(`/projects/${id}/export?format=${format}`);
    return { file, warnings: warnings.map(withDocument) };
  },
};

/** The message starts with a file's name, which holds no colon. */
function withDocument(warning: Warning): Warning {
  const [, document, message = warning.message] = /^([^:]+): (.*)/s.exec(warning.message) ?? [];
  return { ...warning, document, message };
}
