import { FileText, SearchX } from "lucide-react";
import { createElement } from "react";
import { LIBRARY } from "../../api/libraryChanges";
import type { FilterQuery } from "../../api/library";
import type { ListedProject } from "../../api/projects";
import { type Result, searchDocuments } from "../../api/search";
import { Loading } from "../../core/shell/PlainPage";
import { useWords } from "../../core/words";
import { useBilingual } from "../../i18n/language";
import { LoadFailure } from "../../ui/LoadFailure";
import { Link, setQuery, useQuery } from "../../ui/router";
import { useLoaded } from "../../ui/useLoaded";
import { newConversationPath, whereIs } from "../library/places";
import { Row, Rows } from "../library/Rows";
import { useDocumentsAmong } from "../library/useDocuments";
import { searchWords } from "./strings/results";

const MOST_RESULTS = 20;
const INDEXING_PAUSE_MS = 1500;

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
  const [loaded, reload] = useLoaded(
    [LIBRARY, "search", query, scope, filters],
    () => searchDocuments(query, scope, filters),
    {
      refetchInterval: ({ state }) =>
        Boolean(state.data?.unindexed) && !state.error && INDEXING_PAUSE_MS,
    },
  );
  const found = loaded.state === "ready" ? loaded.value : null;
  const documents = useDocumentsAmong(found?.results.map(({ id }) => id) ?? []);
  const count = found?.results.length;

  function row(result: Result) {
    const { id, title, quote } = result;
    const listed = documents.find((each) => each.id === id);
    return (
      <Row
        key={id}
        href={`/d/${id}`}
        to={`/d/${id}${quote && `?at=${encodeURIComponent(quote)}`}`}
        icon={FileText}
        name={title || untitled}
        details={[listed && whereIs(listed, projects)]}
        note={snippet(result)}
        moment={listed?.updated_at}
      />
    );
  }

  return (
    <section className="results" aria-label={words.title}>
      <header>
        <p className="quiet" aria-live="polite">
          {count !== undefined && (count < MOST_RESULTS ? words.count(count) : words.best(count))}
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
      <Rows label={words.title} items={found?.results ?? []}>
        {row}
      </Rows>
      {count === 0 && (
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

/** In these scripts a word needs no space around it. */
const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]/u;
const OF_A_WORD = `(?!${UNSPACED.source})[\\p{L}\\p{N}]`;

function snippet({ snippet, matches }: Result) {
  const patterns = matches.map((word) => {
    const literal = word.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
    return UNSPACED.test(word) ? literal : `(?<!${OF_A_WORD})${literal}(?!${OF_A_WORD})`;
  });
  const parts =
    matches.length > 0 ? snippet.split(new RegExp(`(${patterns.join("|")})`, "u")) : [snippet];
  const marked = parts.map((part, at) => (at % 2 ? createElement("mark", null, part) : part));
  return createElement("span", { className: "snippet" }, ...marked);
}
