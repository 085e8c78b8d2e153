import "./ownership.css";
import { type SubmitEvent, useState } from "react";
import { type Departure, ownership } from "../../api/access/ownership";
import { type Member, people } from "../../api/access/people";
import { libraryChanged } from "../../api/libraryChanges";
import { useWords } from "../../core/words";
import { useBilingual } from "../../i18n/language";
import { Dialog } from "../../ui/Dialog";
import { Field, fieldsOf } from "../../ui/Field";
import { LoadFailure } from "../../ui/LoadFailure";
import { notifyDone } from "../../ui/notices";
import { useAction } from "../../ui/useAction";
import { useLoaded } from "../../ui/useLoaded";
import { HeirSelect } from "./HeirSelect";
import { OwnedList } from "./OwnedList";
import { deletionWords } from "./strings/deletion";

interface Props {
  leaver: Member;
  everyone: Member[];
  onClose: () => void;
  onDeleted: () => void;
}

/** Tells an administrator what deleting a disabled account erases, and asks who gets the rest. */
export function DeleteAccountDialog(props: Props) {
  const { email, name } = props.leaver;
  const words = useBilingual(deletionWords);
  const { loading } = useWords();
  const [loaded, reload] = useLoaded(["to delete", email], () => ownership.departure(email));
  return (
    <Dialog title={words.title(name)} intro={words.forGood} onClose={props.onClose}>
      {loaded.state === "loading" && <p className="quiet">{loading}</p>}
      <LoadFailure of={loaded} onRetry={reload} />
      {loaded.state === "ready" && (
        <DeletionForm {...props} departure={loaded.value} reload={reload} />
      )}
    </Dialog>
  );
}

interface FormProps extends Props {
  departure: Departure;
  reload: () => void;
}

function DeletionForm({ leaver, everyone, departure, reload, onClose, onDeleted }: FormProps) {
  const words = useBilingual(deletionWords);
  const { cancel } = useWords();
  const { run, busy, failure } = useAction();
  const [typed, setTyped] = useState("");
  const isConfirmed = typed.trim().toLowerCase() === leaver.email;

  function onSubmit(event: SubmitEvent<HTMLFormElement>) {
    event.preventDefault();
    const { heir } = fieldsOf(event.currentTarget);
    void run(async () => {
      try {
        await people.remove(leaver.email, heir);
      } catch (error) {
        reload(); // What needs an heir may have changed since the dialog opened.
        throw error;
      }
      libraryChanged();
      notifyDone(words.deleted(leaver.name));
      onDeleted();
    });
  }

  return (
    <form className="dialog-form" onSubmit={onSubmit}>
      <ul className="consequences">
        {departure.private > 0 && (
          <li>
            <strong>{words.privateErased(departure.private)}</strong> {words.howToKeep}
          </li>
        )}
        <li>{words.restErased}</li>
        <li>{words.kept}</li>
      </ul>
      {departure.shared.length > 0 && (
        <>
          <p>{words.needsHeir}</p>
          <OwnedList items={departure.shared} />
          <HeirSelect everyone={everyone} />
        </>
      )}
      <Field
        label={words.typeAddress(leaver.email)}
        name="confirmation"
        inputMode="email"
        autoComplete="off"
        value={typed}
        onChange={({ target }) => setTyped(target.value)}
      />
      {failure}
      <div className="row">
        <button type="button" className="button" onClick={onClose}>
          {cancel}
        </button>
        <button type="submit" className="button" disabled={busy || !isConfirmed}>
          {words.confirm}
        </button>
      </div>
    </form>
  );
}
