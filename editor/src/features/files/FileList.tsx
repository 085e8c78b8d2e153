import { useState } from "react";
import { type FileQuery, filePath, type KeptFile } from "../../api/files";
import { formatBytes } from "../../i18n/formats";
import { useBilingual } from "../../i18n/language";
import { LoadFailure } from "../../ui/LoadFailure";
import { Row } from "../library/Rows";
import { FileActions } from "./FileActions";
import { iconOf } from "./icons";
import { fileWords } from "./strings/files";
import { useFiles } from "./useFiles";

/** More would push the documents off the screen. */
const SHOWN_AT_FIRST = 5;

interface RowsProps {
  /** Says where a file is, if the list has a column for that. */
  locate?: (file: KeptFile) => string;
  /** No document follows. */
  isAlone: boolean;
}

export type Props = RowsProps & { query: FileQuery };

export default function FileList({ query, ...rows }: Props) {
  return <FileRows found={useFiles(query)} {...rows} />;
}

/** Shows a row for each file that was found, and nothing where there is none. */
export function FileRows(props: RowsProps & { found: ReturnType<typeof useFiles> }) {
  const { found, locate, isAlone } = props;
  const { loaded, reload, listed, hasMore, loadMore } = found;
  const words = useBilingual(fileWords);
  const [isUnfolded, setUnfolded] = useState(false);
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
            place={locate?.(file)}
            details={[file.uploader ?? ""]}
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
              onClick={() => (isFolded ? setUnfolded(true) : loadMore())}
            >
              {words.more}
            </button>
          </li>
        )}
      </ul>
    </section>
  );
}
