import { useState } from "react";
import { filePath, files, type KeptFile } from "../../api/files";
import { LIBRARY } from "../../api/libraryChanges";
import type { Place } from "../../api/types";
import { hasAccount } from "../../core/account/account";
import { formatBytes } from "../../i18n/formats";
import { useBilingual } from "../../i18n/language";
import { LoadFailure } from "../../ui/LoadFailure";
import { useLoaded } from "../../ui/useLoaded";
import { Row } from "../library/Rows";
import { FileActions } from "./FileActions";
import { iconOf } from "./icons";
import { fileWords } from "./strings/files";

/** More would push the documents off the screen. */
const SHOWN_AT_FIRST = 5;

/** Loads that many pages from the first, so that those on show stay true after a change. */
async function load(place: Place, pages: number) {
  const listed: KeptFile[] = [];
  let cursor: string | null = null;
  const mayHaveFiles = place.project_id !== null || hasAccount();
  for (let page = 0; mayHaveFiles && page < pages; page++) {
    const found = await files.page(place, cursor);
    listed.push(...found.files);
    cursor = found.next;
    if (!cursor) break;
  }
  return { listed, hasMore: cursor !== null };
}

export interface Props {
  place: Place;
  /** The list has a column for where a document is. */
  showsPlace: boolean;
  /** No document follows. */
  isAlone: boolean;
}

export default function FileList({ place, showsPlace, isAlone }: Props) {
  const words = useBilingual(fileWords);
  const [pages, setPages] = useState(1);
  const [isUnfolded, setUnfolded] = useState(false);
  const [loaded, reload] = useLoaded([LIBRARY, "files", place, pages], () => load(place, pages), {
    refetchOnWindowFocus: true,
  });
  const { listed = [], hasMore = false } = loaded.state === "ready" ? loaded.value : {};
  if (loaded.state !== "failed" && listed.length === 0) return null;
  const shown = isUnfolded || isAlone ? listed : listed.slice(0, SHOWN_AT_FIRST);
  const isFolded = shown.length < listed.length;
  return (
    <section className="place-files" aria-label={words.files}>
      <LoadFailure of={loaded} onRetry={reload} />
      <ul className="document-list">
        {shown.map((file) => (
          <Row
            key={file.id}
            href={filePath(file.id)}
            icon={iconOf(file)}
            name={file.name}
            note={<small>{formatBytes(file.size)}</small>}
            details={[showsPlace && "", file.uploader ?? ""]}
            moment={file.created_at}
          >
            <FileActions file={file} />
          </Row>
        ))}
        {(isFolded || hasMore) && (
          <li>
            <button
              type="button"
              className="more"
              onClick={() => (isFolded ? setUnfolded(true) : setPages(pages + 1))}
            >
              {words.more}
            </button>
          </li>
        )}
      </ul>
    </section>
  );
}
