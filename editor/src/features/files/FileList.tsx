import "./fileList.css";
import { useState } from "react";
import { filePath, files, type KeptFile } from "../../api/files";
import { LIBRARY } from "../../api/libraryChanges";
import type { Place } from "../../api/types";
import { hasAccount } from "../../core/account/account";
import { formatBytes, formatMoment } from "../../i18n/formats";
import { useBilingual } from "../../i18n/language";
import { LoadFailure } from "../../ui/LoadFailure";
import { Link } from "../../ui/router";
import { useLoaded } from "../../ui/useLoaded";
import { FileActions } from "./FileActions";
import { iconOf } from "./icons";
import { fileWords } from "./strings/files";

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

export default function FileList({ place }: { place: Place }) {
  const words = useBilingual(fileWords);
  const [pages, setPages] = useState(1);
  const [loaded, reload] = useLoaded([LIBRARY, "files", place, pages], () => load(place, pages), {
    refetchOnWindowFocus: true,
  });
  const value = loaded.state === "ready" ? loaded.value : null;
  if (loaded.state === "loading" || value?.listed.length === 0) return null;
  return (
    <section className="place-files" aria-label={words.files}>
      <h2>{words.files}</h2>
      <LoadFailure of={loaded} onRetry={reload} />
      {value && (
        <ul>
          {value.listed.map((file) => (
            <FileRow key={file.id} file={file} />
          ))}
        </ul>
      )}
      {value?.hasMore && (
        <button type="button" className="button small" onClick={() => setPages(pages + 1)}>
          {words.more}
        </button>
      )}
    </section>
  );
}

function FileRow({ file }: { file: KeptFile }) {
  const Icon = iconOf(file);
  return (
    <li>
      <Link href={filePath(file.id)}>
        <Icon />
        <strong title={file.name}>{file.name}</strong>
        <small className="file-size">{formatBytes(file.size)}</small>
        <small className="file-uploader">{file.uploader}</small>
        <time dateTime={file.created_at}>{formatMoment(file.created_at)}</time>
      </Link>
      <FileActions file={file} />
    </li>
  );
}
