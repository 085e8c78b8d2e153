/** Loading parts of the list of documents. Nothing here asks for the whole of it. */

import { keepPreviousData, useInfiniteQuery } from "@tanstack/react-query";
import { useMemo } from "react";
import { api, type ListQuery } from "../../api/api";
import type { ListedDocument } from "../../api/library";
import { LIBRARY } from "../../api/libraryChanges";
import { queries } from "../../state/queries";
import type { Loaded } from "../../ui/useLoaded";

const PAGE_LENGTH = 100;

/** As a folder's id in a query, it stands for what a project holds outside any folder. */
export const TOP = "top";

export interface Pages {
  /** The documents of the pages that have come. They stay while a later request fails. */
  documents: ListedDocument[];
  loaded: Loaded<unknown>;
  hasMore: boolean;
  /** Loads further pages, until there are `count` documents or no more. Resolves to them all. */
  loadUpTo(count: number): Promise<ListedDocument[]>;
  /** Asks for the first page alone, and resolves to whether it differs from the one shown. */
  isBehind(): Promise<boolean>;
  reload(): void;
}

/** A document that changes between two requests may come in both pages. */
function joined(pages: { documents: ListedDocument[] }[] = []): ListedDocument[] {
  const all = pages.flatMap(({ documents }) => documents);
  return [...new Map(all.map((document) => [document.id, document])).values()];
}

export function usePages(query: ListQuery, enabled = true): Pages {
  const result = useInfiniteQuery(
    {
      queryKey: [LIBRARY, "documents", "pages", query],
      queryFn: ({ pageParam }) =>
        api.documents({ ...query, cursor: pageParam, limit: PAGE_LENGTH }),
      initialPageParam: "",
      getNextPageParam: ({ next }) => next,
      placeholderData: keepPreviousData,
      refetchOnWindowFocus: true,
      enabled,
    },
    queries,
  );

  async function loadUpTo(count: number) {
    let latest = result;
    while (latest.hasNextPage && joined(latest.data?.pages).length < count) {
      latest = await result.fetchNextPage({ cancelRefetch: false });
      if (latest.isError) break;
    }
    return joined(latest.data?.pages);
  }

  async function isBehind() {
    const { documents } = await api.documents({ ...query, limit: PAGE_LENGTH });
    return JSON.stringify(documents) !== JSON.stringify(result.data?.pages[0]?.documents);
  }

  const ready = result.data ? ({ state: "ready", value: null } as const) : null;
  return {
    documents: useMemo(() => joined(result.data?.pages), [result.data]),
    loaded: result.isError
      ? { state: "failed", error: result.error }
      : (ready ?? { state: "loading" }),
    hasMore: result.hasNextPage,
    loadUpTo,
    isBehind,
    reload: () => void result.refetch(),
  };
}
