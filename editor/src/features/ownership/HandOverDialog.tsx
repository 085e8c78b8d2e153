import type { SubmitEvent } from "react";
import { type Departure, ownership } from "../../api/access/ownership";
import type { Member } from "../../api/access/people";
import { libraryChanged } from "../../api/libraryChanges";
import { explain } from "../../i18n/explain";
import { useBilingual } from "../../i18n/language";
import { Dialog } from "../../ui/Dialog";
import { DialogButtons } from "../../ui/DialogButtons";
import { CheckField, fieldsOf } from "../../ui/Field";
import { notifyDone } from "../../ui/notices";
import { ErrorText, useAction } from "../../ui/useAction";
import { useLoaded } from "../../ui/useLoaded";
import { HeirSelect } from "./HeirSelect";
import { OwnedList } from "./OwnedList";
import { ownershipWords } from "./strings/ownership";

interface Props {
  leaver: Member;
  everyone: Member[];
  onClose: () => void;
}

/** Lets an administrator give a new owner to what a disabled account alone owns. */
export function HandOverDialog(props: Props) {
  const { email, name } = props.leaver;
  const words = useBilingual(ownershipWords);
  const [loaded] = useLoaded(["left behind", email], () => ownership.departure(email));
  return (
    <Dialog title={words.handOverTitle(name)} intro={words.recorded} onClose={props.onClose}>
      {loaded.state === "failed" && <ErrorText>{explain(loaded.error)}</ErrorText>}
      {loaded.state === "ready" && <HandOverForm {...props} departure={loaded.value} />}
    </Dialog>
  );
}

function HandOverForm({ leaver, everyone, departure, onClose }: Props & { departure: Departure }) {
  const words = useBilingual(ownershipWords);
  const { run, busy, failure } = useAction();
  if (departure.shared.length + departure.private === 0) return <p>{words.nothingLeft}</p>;

  function onSubmit(event: SubmitEvent<HTMLFormElement>) {
    event.preventDefault();
    const { heir = "", withPrivate } = fieldsOf(event.currentTarget);
    void run(async () => {
      const { transferred } = await ownership.handOverAll(leaver.email, heir, Boolean(withPrivate));
      libraryChanged();
      notifyDone(words.handedOver(transferred));
      onClose();
    });
  }

  return (
    <form className="dialog-form" onSubmit={onSubmit}>
      {departure.shared.length > 0 && <OwnedList items={departure.shared} />}
      {departure.private > 0 && (
        <CheckField
          name="withPrivate"
          label={words.withPrivate(departure.private)}
          hint={words.privateHint}
          required={departure.shared.length === 0}
        />
      )}
      <HeirSelect everyone={everyone} />
      {failure}
      <DialogButtons label={words.handOver} disabled={busy} onCancel={onClose} />
    </form>
  );
}
