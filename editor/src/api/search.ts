import { requestJson } from "./request";

export interface Result {
  id: string;
  title: string;
  snippet: string;
  /** The snippet's words that were asked for. */
  matches: string[];
  quote: string;
}

export function searchDocuments(q: string, project_id: string | null) {
  const query = new URLSearchParams({ q, ...(project_id && { project_id }) });
  return requestJson<{ results: Result[]; unindexed: number }>("GET", `/search?${query}`);
}
