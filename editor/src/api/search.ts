import { call } from "./call";

export type { Result } from "./schema";

export const searchDocuments = (q: string, project_id: string | null) =>
  call("GET /search", { query: { q, project_id } });
