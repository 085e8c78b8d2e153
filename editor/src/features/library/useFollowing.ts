/** Keeps an open list in step with other people's work. */

import { useEffect, useRef } from "react";
import { LIBRARY, libraryChanged } from "../../api/libraryChanges";
import { type ListedProject, projects } from "../../api/projects";
import { refresh } from "../../state/queries";
import { isDragging } from "./filing/dragging";
import type { Pages } from "./useDocuments";

const PAUSE_MS = 15_000;
const IN_USE = "[data-selecting], [role=menu], [role=dialog]";

/** Says whether the list is in sight, and its rows can move without disturbing anyone. */
const mayRefresh = () => !document.hidden && !isDragging() && !document.querySelector(IN_USE);

/** Compares the projects and the first page with those shown. Only a change loads all the rest. */
async function catchUp(pages: Pages, shown: ListedProject[]): Promise<void> {
  if (!mayRefresh()) return;
  const now = await projects.list();
  // The projects come first, since the open one may have gone.
  const isBehind =
    JSON.stringify(now.projects) !== JSON.stringify(shown) || (await pages.isBehind());
  if (!mayRefresh()) return;
  if (isBehind) libraryChanged();
  else await refresh([LIBRARY, "files"]);
}

/** Looks for changes at an interval. A look that fails leaves the list as it is until the next. */
export function useFollowing(pages: Pages, shown: ListedProject[]): void {
  const latest = useRef({ pages, shown });
  latest.current = { pages, shown };
  useEffect(() => {
    const timer = setInterval(() => {
      catchUp(latest.current.pages, latest.current.shown).catch((error: unknown) =>
        console.warn("The list may be behind.", error),
      );
    }, PAUSE_MS);
    return () => clearInterval(timer);
  }, []);
}
