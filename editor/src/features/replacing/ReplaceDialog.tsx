import { type SubmitEvent, useEffect, useRef, useState } from "react";
import { conversations } from "../../api/conversations";
import { libraryChanged } from "../../api/libraryChanges";
import { runs } from "../../api/runs";
import type { Phrases } from "../../api/schema";
import type { Project } from "../../api/types";
import { useBilingual } from "../../i18n/language";
import { useWords } from "../../i18n/words";
import { Dialog } from "../../ui/Dialog";
import { Field, fieldsOf } from "../../ui/Field";
import { navigate } from "../../ui/router";
import { useAction } from "../../ui/useAction";
import { replacingWords } from "./replacingWords";

const LONGEST_PHRASE = 1000;

export interface ReplaceProps {
  project: Project;
  /** What the form starts with. */
  phrases?: Phrases;
  /** Resolves once the server has what was typed in the open document. */
  whenSaved?: () => Promise<void>;
}

/** Finds and replaces in all of a project's documents, and leads to the review of the changes. */
export default function ReplaceDialog(props: ReplaceProps & { onClose: () => void }) {
  const { project, phrases, whenSaved, onClose } = props;
  const words = useBilingual(replacingWords);
  const { cancel } = useWords();
  const { run, busy, failure } = useAction();
  const [foundNothing, setFoundNothing] = useState(false);
  const waiting = useRef<AbortController>(null);
  useEffect(() => () => waiting.current?.abort(), []);

  async function replace(wanted: Phrases) {
    waiting.current = new AbortController();
    const { signal } = waiting.current;
    await whenSaved?.();
    const { id, conversation_id } = await runs.replace(project.id, wanted);
    // If the stream is cut, the conversation shows how the run goes on.
    const ended = await runs.whenEnded(id, signal).then(
      () => runs.get(id),
      () => null,
    );
    const isEmpty = ended?.status === "complete" && ended.edits.length === 0;
    // A search that was given up, or that found nothing, leaves no conversation behind.
    if (signal.aborted || isEmpty) {
      if (!ended) await runs.stop(id);
      await conversations.remove(conversation_id);
      return setFoundNothing(true);
    }
    libraryChanged();
    await navigate(`/c/${conversation_id}?review=${id}`);
  }

  function onSubmit(event: SubmitEvent<HTMLFormElement>) {
    event.preventDefault();
    const fields = fieldsOf(event.currentTarget);
    setFoundNothing(false);
    void run(() =>
      replace({
        find: fields.find ?? "",
        replace: fields.replace ?? "",
        match_case: "match_case" in fields,
        whole_words: "whole_words" in fields,
      }),
    );
  }

  const box = { maxLength: LONGEST_PHRASE, autoComplete: "off" };
  return (
    <Dialog title={words.title(project.name)} intro={words.intro} onClose={onClose}>
      <form className="dialog-form" onSubmit={onSubmit}>
        <Field
          label={words.find}
          name="find"
          defaultValue={phrases?.find}
          pattern=".*\S.*"
          {...box}
        />
        <Field
          label={words.replace}
          hint={words.replaceHint}
          name="replace"
          defaultValue={phrases?.replace}
          required={false}
          {...box}
        />
        <div className="check-field">
          <label>
            <input type="checkbox" name="match_case" defaultChecked={phrases?.match_case ?? true} />
            {words.matchCase}
          </label>
          <label>
            <input
              type="checkbox"
              name="whole_words"
              defaultChecked={phrases?.whole_words ?? true}
            />
            {words.wholeWords}
          </label>
        </div>
        {failure}
        {foundNothing && <p role="alert">{words.nothing}</p>}
        <div className="row">
          <button type="button" className="button" onClick={onClose}>
            {cancel}
          </button>
          <button type="submit" className="button primary" disabled={busy}>
            {busy ? words.searching : words.start}
          </button>
        </div>
      </form>
    </Dialog>
  );
}
