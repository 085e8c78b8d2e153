import { call } from "./call";
import type { FilterQuery } from "./library";

export type { Result } from "./schema";

export const searchDocuments = (q: string, project_id: string | null, filters: FilterQuery) =>
  call("GET /search", { query: { q, project_id, ...filters } });
