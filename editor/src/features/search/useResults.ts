import { useState } from "react";
import { LIBRARY } from "../../api/libraryChanges";
import { type Result, type SearchFilters, searchDocuments } from "../../api/search";
import { useLoaded } from "../../ui/useLoaded";

const INDEXING_PAUSE_MS = 1500;
const PAGE_SIZE = 20;
const LARGEST_REQUEST = 100;

interface Found {
  results: Result[];
  /** How many were asked for. */
  wanted: number;
  hasMore: boolean;
  unindexed: number;
}

/**
 * Loads the best results from the first on. Adding a page to those of a moment ago would skip a
 * document that has moved up since.
 */
async function loadBest(query: string, filters: SearchFilters, wanted: number): Promise<Found> {
  const results = new Map<string, Result>();
  let offset: number | null = 0;
  let unindexed = 0;
  while (offset !== null && offset < wanted) {
    const limit = Math.min(wanted - offset, LARGEST_REQUEST);
    const page = await searchDocuments(query, filters, offset, limit);
    for (const result of page.results) results.set(result.id, result);
    offset = page.next_offset;
    unindexed = page.unindexed;
  }
  return { results: [...results.values()], wanted, hasMore: offset !== null, unindexed };
}

/** Gives a search's first page of results, and one more at each call of `loadMore`. */
export function useResults(query: string, filters: SearchFilters) {
  const search = JSON.stringify([query, filters]);
  const [extended, setExtended] = useState({ search, wanted: PAGE_SIZE });
  const wanted = extended.search === search ? extended.wanted : PAGE_SIZE;
  const [loaded, reload] = useLoaded(
    [LIBRARY, "search", search, wanted],
    () => loadBest(query, filters, wanted),
    {
      refetchInterval: ({ state }) =>
        Boolean(state.data?.unindexed) && !state.error && INDEXING_PAUSE_MS,
    },
  );
  const isLoadingMore = loaded.state === "ready" && loaded.value.wanted < wanted;

  function loadMore() {
    if (!isLoadingMore) setExtended({ search, wanted: wanted + PAGE_SIZE });
  }

  return { loaded, reload, isLoadingMore, loadMore };
}
