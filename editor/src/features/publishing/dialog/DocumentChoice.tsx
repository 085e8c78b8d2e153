import { useState } from "react";
import { useBilingual } from "../../../i18n/language";
import { search } from "../../../ui/searching";
import { dialogWords } from "../strings/dialog";

export interface Listed {
  id: string;
  title: string;
  folder: string;
}

interface Props {
  documents: Listed[];
  chosen: string[];
  onChange: (chosen: string[]) => void;
}

/** Lists a project's documents, each with a box to tick. A new page goes at the site's end. */
export function DocumentChoice({ documents, chosen, onChange }: Props) {
  const words = useBilingual(dialogWords);
  const [query, setQuery] = useState("");
  const matching = new Set(search(documents, query, ({ title, folder }) => [title, folder]));
  const shown = documents.filter((document) => matching.has(document));
  const shownIds = shown.map(({ id }) => id);
  const isChosen = new Set(chosen);
  const areAllChosen = shownIds.every((id) => isChosen.has(id));

  function set(ids: string[], wanted: boolean) {
    const given = new Set(ids);
    onChange(wanted ? [...chosen, ...ids] : chosen.filter((id) => !given.has(id)));
  }

  return (
    <section aria-label={words.documents}>
      <h3>{words.documents}</h3>
      <div className="field site-filter">
        <input
          type="search"
          aria-label={words.filter}
          placeholder={words.filter}
          value={query}
          onChange={({ target }) => setQuery(target.value)}
        />
        {shown.length > 1 && (
          <button type="button" className="button" onClick={() => set(shownIds, !areAllChosen)}>
            {areAllChosen ? words.chooseNone : words.chooseAll(shown.length)}
          </button>
        )}
      </div>
      <ul>
        {shown.length === 0 && (
          <li className="site-empty">{documents.length ? words.noMatch : words.noDocuments}</li>
        )}
        {shown.map(({ id, title, folder }) => (
          <li key={id}>
            <label>
              <input
                type="checkbox"
                checked={isChosen.has(id)}
                onChange={({ target }) => set([id], target.checked)}
              />
              <span className="two-lines" title={title}>
                <span>{title}</span>
                {folder && <small>{folder}</small>}
              </span>
            </label>
          </li>
        ))}
      </ul>
    </section>
  );
}
