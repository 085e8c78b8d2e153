/** What the page has loaded from the server, kept by TanStack Query under a key for each thing. */

import { focusManager, QueryClient, type QueryKey } from "@tanstack/react-query";

export const queries = new QueryClient({
  defaultOptions: {
    queries: {
      // Rights change, so nothing is kept once it has left the screen.
      gcTime: 0,
      // A load may fall back on this browser's copies, so it runs offline too.
      networkMode: "always",
      // A failure is shown at once, with a way to try again.
      retry: false,
      refetchOnWindowFocus: false,
      // Each answer is a new object: a document opens again even if its details are the same.
      structuralSharing: false,
    },
  },
});

// The library's own listener misses a return from another window that left this one visible.
focusManager.setEventListener((onFocus) => {
  const listener = () => onFocus();
  addEventListener("focus", listener);
  return () => removeEventListener("focus", listener);
});
queries.mount();

/** Loads again all that is shown under this key or below it. An answer on its way is dropped. */
export async function refresh(queryKey: QueryKey): Promise<void> {
  await queries.cancelQueries({ queryKey });
  await queries.invalidateQueries({ queryKey });
}
