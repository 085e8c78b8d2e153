import { call } from "./call";
import type { FilterQuery } from "./library";

export type { Result } from "./schema";

/** What narrows a search, by the names that the route gives to its filters. */
export interface SearchFilters extends FilterQuery {
  project_id: string | null;
}

export const searchDocuments = (q: string, filters: SearchFilters, offset: number, limit: number) =>
  call("GET /search", { query: { ...filters, q, offset, limit } });
