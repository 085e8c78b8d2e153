/** How a result is shown, and where it leads. */

import type { Result } from "../../api/search";

/** Cuts the snippet into parts that are plain and lit in turn, starting with a plain one. */
export function snippetParts(result: Pick<Result, "snippet" | "highlights">): string[] {
  // The server counts code points, where a string counts UTF-16 units.
  const characters = [...result.snippet];
  const cuts = [0, ...result.highlights.flat()];
  return cuts.map((cut, index) => characters.slice(cut, cuts[index + 1]).join(""));
}

/** Gives the address that opens the document at the result's thread, or else at its words. */
export function placeAddress({ id, thread_id, quote }: Result): string {
  if (thread_id) return `/d/${id}?comment=${thread_id}`;
  return quote ? `/d/${id}?at=${encodeURIComponent(quote)}` : `/d/${id}`;
}
