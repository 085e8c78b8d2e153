import { ArrowLeft } from "lucide-react";
import { type KeyboardEvent, useCallback, useEffect, useRef, useState } from "react";
import { api } from "../../api/api";
import { Problem } from "../../api/request";
import { type Desk, mayEdit } from "../../core/commands/command";
import { keyNames } from "../../core/commands/keyNames";
import { session } from "../../core/shell/account";
import { explain } from "../../i18n/explain";
import { words as currentWords, useWords } from "../../i18n/language";
import { useStore } from "../../state/store";
import { type Draft, draftKey, keepDraft, keptDraft } from "../../sync/offline/unappliedSource";
import { IconButton } from "../../ui/IconButton";
import { notify } from "../../ui/notices";
import { ErrorText } from "../../ui/useAction";
import { showSource } from "./sourceAddress";
import "../../styles/source.css";

async function currentSource({ provider, info }: Desk): Promise<string> {
  await provider.whenSaved();
  return (await api.source(info.id)).markdown;
}

const applySource = ({ provider, info }: Desk, draft: Draft) =>
  provider.askForEdit((tab) => api.changeSource(info.id, { ...draft, tab }));

let dismissReminder = () => {};

export default function SourceView({ desk }: { desk: Desk }) {
  const { source: words, loading, retry } = useWords();
  useStore(desk.provider.standing);
  const [key] = useState(() => draftKey(session().shelf.accountId, desk.info.id));
  const [draft, setDraft] = useState(() => keptDraft(key));
  /** The document's source, once it has turned out to conflict with the draft. */
  const [theirs, setTheirs] = useState<string | null>(null);
  const [error, setError] = useState<unknown>(null);
  const [busy, setBusy] = useState(false);
  const box = useRef<HTMLTextAreaElement>(null);
  const isChanged = !!draft && draft.after !== draft.before;
  const editable = mayEdit(desk) && desk.provider.status.get().writable;

  const load = useCallback(() => {
    setError(null);
    currentSource(desk).then((text) => setDraft({ before: text, after: text }), setError);
  }, [desk]);

  useEffect(() => {
    dismissReminder();
    if (!keptDraft(key)) load();
    return () => {
      const { kept, keptHow } = currentWords().source;
      if (keptDraft(key))
        dismissReminder = notify({ tone: "warning", title: kept, lines: [keptHow] });
      // The page is shown again by now.
      queueMicrotask(() => desk.editor.isDestroyed || desk.editor.view.focus());
    };
  }, [desk, key, load]);

  const isLoaded = draft !== null;
  useEffect(() => {
    if (isLoaded) box.current?.setSelectionRange(0, 0);
    box.current?.focus();
  }, [isLoaded]);

  function change(next: Draft | null) {
    keepDraft(key, next);
    setDraft(next);
  }

  async function apply() {
    if (!draft || busy || !editable) return;
    setBusy(true);
    setError(null);
    try {
      if (isChanged)
        await applySource(desk, { before: theirs ?? draft.before, after: draft.after });
      keepDraft(key, null);
      if (box.current) showSource(false);
    } catch (failure) {
      const isConflict = failure instanceof Problem && failure.code === "edit_conflict";
      if (isConflict) await currentSource(desk).then(setTheirs, setError);
      else setError(failure);
    } finally {
      setBusy(false);
    }
  }

  function discard() {
    if (!confirm(words.confirmDiscard)) return;
    change(null);
    setTheirs(null);
    load();
  }

  function onKeyDown({ key, ctrlKey, metaKey }: KeyboardEvent) {
    // Overwriting a colleague takes the button.
    if (key === "Enter" && (ctrlKey || metaKey) && theirs === null) void apply();
  }

  return (
    <section className="source-view" aria-label={words.title}>
      <header>
        <IconButton icon={ArrowLeft} label={words.back} onClick={() => showSource(false)} />
        <h2>{words.title}</h2>
        {isChanged && <small>{words.unapplied}</small>}
        {isChanged && (
          <button type="button" className="button" disabled={busy} onClick={discard}>
            {words.discard}
          </button>
        )}
        {editable && (
          <button
            type="button"
            className="button primary"
            title={theirs === null ? keyNames("Mod-Enter") : undefined}
            disabled={!isChanged || busy}
            onClick={apply}
          >
            {theirs === null ? words.apply : words.overwrite}
          </button>
        )}
      </header>
      {theirs !== null && (
        <p className="banner" role="alert">
          {words.conflict}
        </p>
      )}
      {error !== null && <ErrorText>{explain(error)}</ErrorText>}
      {!draft &&
        (error ? (
          <button type="button" className="button" onClick={load}>
            {retry}
          </button>
        ) : (
          <p className="quiet loading">{loading}</p>
        ))}
      {draft && (
        <div className="versions">
          <label>
            <span className={theirs === null ? "unseen" : undefined}>
              {theirs === null ? words.title : words.yours}
            </span>
            <textarea
              ref={box}
              spellCheck={false}
              autoCapitalize="off"
              readOnly={!editable || busy}
              value={draft.after}
              onChange={({ target }) => change({ ...draft, after: target.value })}
              onKeyDown={onKeyDown}
            />
          </label>
          {theirs !== null && (
            <label>
              <span>{words.current}</span>
              <textarea readOnly value={theirs} />
            </label>
          )}
        </div>
      )}
    </section>
  );
}
