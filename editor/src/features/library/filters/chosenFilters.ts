/** The filters are kept in the address, so that a narrowed list can be bookmarked. */

import type { FilterQuery } from "../../../api/library";
import { useStore } from "../../../state/store";
import { address, setQuery } from "../../../ui/router";
import { bounds } from "./periods";

export const FILTERS = ["tag", "author", "changed", "created", "template", "kind"] as const;
export type Filter = (typeof FILTERS)[number];

const KINDS = ["written", "docx", "odt", "pdf", "markdown", "text", "html", "file"] as const;

export function clearFilters(): void {
  for (const filter of FILTERS) setQuery(filter, null);
}

/** Gives the chosen filters as the server takes them, for the list and for a search alike. */
export function useFilters(): { filters: FilterQuery; isFiltered: boolean } {
  const chosen = new URL(useStore(address), location.origin).searchParams;
  const moments = (filter: Filter) =>
    bounds(chosen.get(filter) ?? "").map((moment) => moment?.toISOString());
  const [changed_after, changed_before] = moments("changed");
  const [created_after, created_before] = moments("created");
  const filters = {
    changed_after,
    changed_before,
    created_after,
    created_before,
    author: chosen.get("author"),
    template: chosen.get("template"),
    kind: KINDS.find((kind) => kind === chosen.get("kind")),
    tag: chosen.getAll("tag"),
  };
  return { filters, isFiltered: FILTERS.some((filter) => chosen.get(filter)) };
}
