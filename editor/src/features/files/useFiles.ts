import { useState } from "react";
import { type FileQuery, files, type KeptFile } from "../../api/files";
import { LIBRARY } from "../../api/libraryChanges";
import { hasAccount } from "../../core/account/account";
import { useLoaded } from "../../ui/useLoaded";

/** Loads that many pages from the first, so that those on show stay true after a change. */
async function load(query: FileQuery | null, pages: number) {
  const listed: KeptFile[] = [];
  let cursor: string | null = null;
  const mayHaveFiles = query !== null && (query.project_id !== null || hasAccount());
  for (let page = 0; mayHaveFiles && page < pages; page++) {
    const found = await files.page(query, cursor);
    listed.push(...found.files);
    cursor = found.next;
    if (!cursor) break;
  }
  return { listed, hasMore: cursor !== null };
}

/** Gives a first page of files, and one more at each `loadMore`. With no query, there is none. */
export function useFiles(query: FileQuery | null) {
  const [pages, setPages] = useState(1);
  const [loaded, reload] = useLoaded([LIBRARY, "files", query, pages], () => load(query, pages), {
    refetchOnWindowFocus: true,
  });
  const { listed = [], hasMore = false } = loaded.state === "ready" ? loaded.value : {};
  return { loaded, reload, listed, hasMore, loadMore: () => setPages(pages + 1) };
}
