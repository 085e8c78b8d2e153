import { type SubmitEvent, useState } from "react";
import { type Subject, sharing } from "../../api/access/sharing";
import { useBilingual } from "../../i18n/language";
import { Dialog } from "../../ui/Dialog";
import { notifyDone } from "../../ui/notices";
import { ErrorText, useAction } from "../../ui/useAction";
import { RecipientBox } from "./RecipientBox";
import { EMPTY_DRAFT, recipientsOf } from "./recipients";
import { handOverWords } from "./strings/handOver";

interface Props {
  subject: Subject;
  onDone: () => void;
  onClose: () => void;
}

/** Asks who is to own the subject in one's place, and hands it over once that is confirmed. */
export function HandOverDialog({ subject, onDone, onClose }: Props) {
  const words = useBilingual(handOverWords);
  const [draft, setDraft] = useState(EMPTY_DRAFT);
  const [isUnclear, setIsUnclear] = useState(false);
  const { run, busy, failure } = useAction();

  async function handOver() {
    const [heir, ...others] = recipientsOf(draft);
    const isOnePerson = heir?.kind === "person" && others.length === 0;
    setIsUnclear(!isOnePerson);
    if (!isOnePerson || !confirm(words.confirm(heir.email))) return;
    const { name } = await sharing.handOver(subject, heir.email);
    notifyDone(words.done(name));
    onDone();
  }

  function onSubmit(event: SubmitEvent) {
    event.preventDefault();
    if (!busy) void run(handOver);
  }

  return (
    <Dialog title={words.title[subject.kind]} intro={words.intro} onClose={onClose}>
      <form className="adding" aria-busy={busy} onSubmit={onSubmit}>
        <RecipientBox label={words.heir} draft={draft} onChange={setDraft}>
          <button type="submit" className="button primary">
            {words.submit}
          </button>
        </RecipientBox>
        {isUnclear && <ErrorText>{words.chooseOne}</ErrorText>}
        {failure}
      </form>
    </Dialog>
  );
}
