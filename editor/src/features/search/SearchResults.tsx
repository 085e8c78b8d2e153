import { FileText, MessageSquare, SearchX } from "lucide-react";
import { createElement, useEffect, useRef } from "react";
import type { FilterQuery } from "../../api/library";
import type { ListedProject } from "../../api/projects";
import type { Result } from "../../api/search";
import { Loading } from "../../core/shell/PlainPage";
import { useWords } from "../../core/words";
import { useBilingual } from "../../i18n/language";
import { LoadFailure } from "../../ui/LoadFailure";
import { Link, setQuery, useQuery } from "../../ui/router";
import { FileRows } from "../files/FileList";
import { useFiles } from "../files/useFiles";
import { locationOf, newConversationPath, placeName } from "../library/places";
import { Row, Rows } from "../library/Rows";
import { placeAddress, snippetParts } from "./showing";
import { searchWords } from "./strings/results";
import { useResults } from "./useResults";
import "./search.css";

const WORD = /[\p{L}\p{N}]/u;
const LONGEST_FILE_NAME = 255;

interface Props {
  query: string;
  project?: ListedProject;
  projects: ListedProject[];
  /** What the list is narrowed by. */
  filters: FilterQuery;
}

export default function SearchResults({ query, project, projects, filters }: Props) {
  const words = useBilingual(searchWords);
  const { untitled } = useWords();
  const scope = useQuery("in") === "all" ? null : (project?.id ?? null);
  const { loaded, reload, isLoadingMore, loadMore } = useResults(query, {
    ...filters,
    project_id: scope,
  });
  const found = loaded.state === "ready" ? loaded.value : null;
  const count = found?.results.length;
  const everywhereIn = { project_id: scope, folder_id: null, deep: true };
  const mayNameFile = WORD.test(query) && query.length <= LONGEST_FILE_NAME;
  const files = useFiles(mayNameFile ? { ...everywhereIn, ...filters, q: query } : null);
  const fileCount = files.listed.length;

  const section = useRef<HTMLElement>(null);
  /** Where the keyboard goes on from, once more results have come. */
  const firstNew = useRef<number | null>(null);
  useEffect(() => {
    if (firstNew.current === null || !count || isLoadingMore) return;
    section.current?.querySelectorAll<HTMLElement>(":scope > ul a")[firstNew.current]?.focus();
    firstNew.current = null;
  }, [count, isLoadingMore]);

  function showMore() {
    firstNew.current = count ?? null;
    loadMore();
  }

  function row(result: Result) {
    const { id, title, thread_id, project_id, folder_id, updated_at } = result;
    const holder = projects.find((listed) => listed.id === project_id);
    return (
      <Row
        key={id}
        href={thread_id ? placeAddress(result) : `/d/${id}`}
        to={placeAddress(result)}
        icon={thread_id ? MessageSquare : FileText}
        name={title || untitled}
        place={holder && placeName(holder, folder_id)}
        details={[]}
        note={snippet(result, thread_id && words.comment)}
        moment={updated_at}
      />
    );
  }

  return (
    <section ref={section} className="results" aria-label={words.title}>
      <header>
        <p className="quiet" aria-live="polite">
          {count !== undefined &&
            (count > 0 || fileCount === 0) &&
            (found?.hasMore ? words.best(count) : words.count(count))}
          {fileCount > 0 && ` ${words.files(fileCount, files.hasMore)}`}
          {found?.unindexed ? ` ${words.unindexed(found.unindexed)}` : ""}
        </p>
        {project && (
          <div className="row">
            <button
              type="button"
              className="button small"
              aria-pressed={scope !== null}
              onClick={() => setQuery("in", null)}
            >
              {words.inProject}
            </button>
            <button
              type="button"
              className="button small"
              aria-pressed={scope === null}
              onClick={() => setQuery("in", "all")}
            >
              {words.everywhere}
            </button>
          </div>
        )}
      </header>
      <LoadFailure of={loaded} onRetry={reload} />
      {loaded.state === "loading" && <Loading />}
      <FileRows found={files} locate={(file) => locationOf(file, projects)} isAlone={count === 0} />
      <Rows label={words.title} items={found?.results ?? []} atFirst={Infinity}>
        {row}
      </Rows>
      {found?.hasMore && (
        <button
          type="button"
          className="button more-results"
          aria-busy={isLoadingMore}
          onClick={showMore}
        >
          {words.more}
        </button>
      )}
      {count === 0 && fileCount === 0 && (
        <div className="empty-state">
          <SearchX />
          <h2>{words.emptyTitle}</h2>
          <p>{scope ? words.emptyInProject : words.emptyText}</p>
          <Link className="button" href={newConversationPath(scope, query)}>
            {words.ask}
          </Link>
        </div>
      )}
    </section>
  );
}

function snippet(result: Result, label: string | null) {
  const parts = snippetParts(result);
  const marked = parts.map((part, at) => (at % 2 ? createElement("mark", null, part) : part));
  return createElement(
    "span",
    { className: "snippet", dir: "auto" },
    label && <small>{label} </small>,
    ...marked,
  );
}
