import { ArrowLeft } from "lucide-react";
import { type KeyboardEvent, useCallback, useEffect, useRef, useState } from "react";
import { api } from "../../api/api";
import { session } from "../../core/account/account";
import { mayEdit } from "../../core/commands/availability";
import { keyNames } from "../../core/commands/keyNames";
import type { EditorContext } from "../../core/context";
import { words as currentWords, useWords } from "../../core/words";
import { explain } from "../../i18n/explain";
import { useBilingual } from "../../i18n/language";
import { Problem } from "../../i18n/problem";
import { useStore } from "../../state/store";
import {
  keepSource,
  keptSource,
  sourceKey,
  type UnappliedSource,
} from "../../sync/offline/unappliedSource";
import { IconButton } from "../../ui/IconButton";
import { notify } from "../../ui/notices";
import { ErrorText } from "../../ui/useAction";
import { showSource } from "./sourceAddress";
import { sourceWords } from "./strings/view";
import "./source.css";

async function currentSource({ provider, info }: EditorContext): Promise<string> {
  await provider.whenSaved();
  return (await api.source(info.id)).markdown;
}

const applySource = ({ provider, info }: EditorContext, unapplied: UnappliedSource) =>
  provider.askForEdit((tab) => api.changeSource(info.id, { ...unapplied, tab }));

let dismissReminder = () => {};

export default function SourceView({ context }: { context: EditorContext }) {
  const words = useBilingual(sourceWords);
  const { loading, retry } = useWords();
  useStore(context.provider.standing);
  const [key] = useState(() => sourceKey(session().copyStore.accountId, context.info.id));
  const [unapplied, setUnapplied] = useState(() => keptSource(key));
  /** The document's source, once it has turned out to conflict with what was typed. */
  const [theirs, setTheirs] = useState<string | null>(null);
  const [error, setError] = useState<unknown>(null);
  const [busy, setBusy] = useState(false);
  const box = useRef<HTMLTextAreaElement>(null);
  const isChanged = !!unapplied && unapplied.after !== unapplied.before;
  const editable = mayEdit(context) && context.provider.status.get().writable;

  const load = useCallback(() => {
    setError(null);
    currentSource(context).then((text) => setUnapplied({ before: text, after: text }), setError);
  }, [context]);

  useEffect(() => {
    dismissReminder();
    if (!keptSource(key)) load();
    return () => {
      const { kept, keptHow } = currentWords().unappliedSource;
      if (keptSource(key))
        dismissReminder = notify({ tone: "warning", title: kept, lines: [keptHow] });
      // The page is shown again by now.
      queueMicrotask(() => context.editor.isDestroyed || context.editor.view.focus());
    };
  }, [context, key, load]);

  const isLoaded = unapplied !== null;
  useEffect(() => {
    if (isLoaded) box.current?.setSelectionRange(0, 0);
    box.current?.focus();
  }, [isLoaded]);

  function change(next: UnappliedSource | null) {
    keepSource(key, next);
    setUnapplied(next);
  }

  async function apply() {
    if (!unapplied || busy || !editable) return;
    setBusy(true);
    setError(null);
    try {
      if (isChanged)
        await applySource(context, { before: theirs ?? unapplied.before, after: unapplied.after });
      keepSource(key, null);
      if (box.current) showSource(false);
    } catch (failure) {
      const isConflict = failure instanceof Problem && failure.code === "edit_conflict";
      if (isConflict) await currentSource(context).then(setTheirs, setError);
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
      {!unapplied &&
        (error ? (
          <button type="button" className="button" onClick={load}>
            {retry}
          </button>
        ) : (
          <p className="quiet loading">{loading}</p>
        ))}
      {unapplied && (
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
              value={unapplied.after}
              onChange={({ target }) => change({ ...unapplied, after: target.value })}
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
