import { type ReactNode, useEffect, useState } from "react";
import { type ListedDocument, MOST_AT_ONCE } from "../../api/library";
import type { ListedProject } from "../../api/projects";
import { useBilingual } from "../../i18n/language";
import { useStore } from "../../state/store";
import { ColumnHeads } from "./ColumnHeads";
import { DocumentRow } from "./DocumentRow";
import { FolderRows } from "./FolderRows";
import { Checkbox } from "./filing/Checkbox";
import { type Asked, FilingDialog } from "./filing/FilingDialog";
import { filingWords } from "./filing/filingWords";
import { onListKey } from "./filing/listKeys";
import { SelectionBar } from "./filing/SelectionBar";
import { useSelection } from "./filing/selection";
import { libraryWords } from "./libraryWords";
import { order } from "./order";
import { locationOf } from "./places";
import type { Pages } from "./useDocuments";
import { useWords } from "./words";

interface Props {
  documents: ListedDocument[];
  /** It is absent if `documents` are all that there is. */
  pages?: Pages;
  projects: ListedProject[];
  /** They come before the documents. */
  folders?: Parameters<typeof FolderRows>[0];
  /** The rows of kept files, which come between the folders and the documents. */
  files?: ReactNode;
  showsPlace: boolean;
  isRecent?: boolean;
  /** The ids of those with changes that this browser has not sent. */
  unsaved?: string[];
  /** Rows can be selected and dragged, and have menus. */
  isFiling?: boolean;
}

/** Shows folders, files and documents as one table. With no row at all, it shows nothing. */
export function DocumentList(props: Props) {
  const { documents, pages, projects, folders, showsPlace, unsaved, isFiling } = props;
  const words = useWords();
  const { nextPage } = useBilingual(libraryWords);
  const { selectAll } = useBilingual(filingWords);
  const selection = useSelection(isFiling ? documents : []);
  const [asked, ask] = useState<Asked | null>(null);
  const date = useStore(order) === "created" ? "created_at" : "updated_at";
  const count = selection.documents.length;
  const isAllSelected = count > 0 && count === documents.length;
  const [rest, setRest] = useState<ListedDocument[] | null>(null);
  const selectRest = () => pages?.loadUpTo(MOST_AT_ONCE + 1).then(setRest);
  // A row can be selected only once it is in the list, which is a moment after it has come.
  useEffect(() => {
    if (!rest || documents.length < rest.length) return;
    selection.set(rest);
    setRest(null);
  });

  return (
    <div className="document-table" data-filing={isFiling || undefined}>
      <div className="list-head" data-selecting={count > 0 || undefined}>
        {isFiling && (
          // biome-ignore lint/a11y/noLabelWithoutControl: Checkbox is an input
          <label className="row-check">
            <Checkbox
              aria-label={selectAll}
              disabled={documents.length === 0}
              checked={isAllSelected}
              isMixed={count > 0 && !isAllSelected}
              onChange={() =>
                selection.set(isAllSelected || count === MOST_AT_ONCE ? [] : documents)
              }
            />
          </label>
        )}
        {count > 0 ? (
          <SelectionBar
            {...{ selection, projects, ask }}
            selectRest={isAllSelected && pages?.hasMore ? selectRest : undefined}
          />
        ) : (
          <ColumnHeads showsPlace={showsPlace} isRecent={Boolean(props.isRecent)} />
        )}
      </div>
      {folders && <FolderRows {...folders} />}
      {props.files}
      {documents.length > 0 && (
        <ul
          className="document-list"
          aria-label={words.documents.title}
          onKeyDown={(event) => onListKey(event, documents, selection)}
        >
          {documents.map((document) => (
            <DocumentRow
              key={document.id}
              {...{ document, projects }}
              place={showsPlace && locationOf(document, projects, folders?.project)}
              moment={document.opened_at ?? document[date]}
              isUnsaved={unsaved?.includes(document.id) ?? false}
              filing={isFiling ? { selection, ask } : undefined}
            />
          ))}
          {pages?.hasMore && (
            <li>
              <button
                type="button"
                className="more"
                onClick={() => pages.loadUpTo(documents.length + 1)}
              >
                {nextPage}
              </button>
            </li>
          )}
        </ul>
      )}
      {asked && <FilingDialog {...asked} projects={projects} onClose={() => ask(null)} />}
    </div>
  );
}
