import { api } from "../../api/api";
import type { DocumentInfo } from "../../api/types";
import { useLoaded } from "../../ui/useLoaded";

const LATEST = 200;
const MATCHING = 50;
const LONGEST_QUERY = 200;

/**
 * Gives documents among which to look for a title. The latest are there at once, as one types. In a
 * larger library, the server adds the older ones that match.
 */
export function useTitleMatches(query: string): DocumentInfo[] {
  const [latest] = useLoaded(["latest documents"], () => api.documents({ limit: LATEST }));
  const first = latest.state === "ready" ? latest.value : null;
  const title = first?.next ? query.trim().slice(0, LONGEST_QUERY) : "";
  const [matching] = useLoaded(["documents by title", title], async () =>
    title ? (await api.documents({ title, limit: MATCHING })).documents : [],
  );
  const all = [...(first?.documents ?? []), ...(matching.state === "ready" ? matching.value : [])];
  return [...new Map(all.map((document) => [document.id, document])).values()];
}
