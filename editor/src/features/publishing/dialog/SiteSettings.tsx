import { useId } from "react";
import type { Site } from "../../../api/publishing";
import { LANGUAGE_NAMES, LANGUAGES, type Language, useBilingual } from "../../../i18n/language";
import { CheckField, Field } from "../../../ui/Field";
import { dialogWords } from "../strings/dialog";
import type { Listed } from "./DocumentChoice";
import type { Draft } from "./draft";

interface Props {
  site: Site;
  draft: Draft;
  pages: Listed[];
  onChange: (draft: Draft) => void;
}

export function SiteSettings({ site, draft, pages, onChange }: Props) {
  const words = useBilingual(dialogWords);
  const id = useId();
  const change = (changes: Partial<Draft>) => onChange({ ...draft, ...changes });
  const isMoving = site.published && draft.address !== site.address;
  return (
    <div className="site-columns">
      <Field
        label={words.siteTitle}
        value={draft.title}
        maxLength={100}
        onChange={({ target }) => change({ title: target.value })}
      />
      <div className="field">
        <label htmlFor={`${id}-home`}>{words.home}</label>
        <select
          id={`${id}-home`}
          value={draft.home_id ?? ""}
          onChange={({ target }) => change({ home_id: target.value || null })}
        >
          <option value="">{words.listAsHome}</option>
          {pages.map((page, index) => (
            <option key={page.id} value={page.id}>
              {index + 1}. {page.title}
            </option>
          ))}
        </select>
      </div>
      <Field
        label={words.address}
        hint={isMoving ? words.addressMoves : `${location.host}/s/${draft.address}/`}
        title={words.addressRule}
        value={draft.address}
        maxLength={70}
        autoCapitalize="none"
        spellCheck={false}
        onChange={({ target }) => change({ address: target.value })}
      />
      <div className="field">
        <label htmlFor={`${id}-language`}>{words.language}</label>
        <select
          id={`${id}-language`}
          value={draft.language}
          onChange={({ target }) => change({ language: target.value as Language })}
        >
          {LANGUAGES.map((tag) => (
            <option key={tag} value={tag}>
              {LANGUAGE_NAMES[tag]}
            </option>
          ))}
        </select>
      </div>
      <CheckField
        label={words.indexable}
        hint={words.indexableHint}
        checked={draft.indexable}
        onChange={({ target }) => change({ indexable: target.checked })}
      />
    </div>
  );
}
