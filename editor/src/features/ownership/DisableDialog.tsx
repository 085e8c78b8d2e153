import "./ownership.css";
import { type Departure, ownership } from "../../api/access/ownership";
import { type Member, people } from "../../api/access/people";
import { explain } from "../../i18n/explain";
import { useBilingual } from "../../i18n/language";
import { Dialog } from "../../ui/Dialog";
import { DialogButtons } from "../../ui/DialogButtons";
import { ErrorText, useAction } from "../../ui/useAction";
import { useLoaded } from "../../ui/useLoaded";
import { ownershipWords } from "./strings/ownership";

interface Props {
  member: Member;
  onClose: () => void;
  /** It is told whether the account leaves shared work that needs a new owner. */
  onDisabled: (leavesWork: boolean) => void;
}

/** Says what disabling an account will do, and does it once that is confirmed. */
export function DisableDialog({ member: { email, name }, onClose, onDisabled }: Props) {
  const words = useBilingual(ownershipWords);
  const { run, busy, failure } = useAction();
  const [loaded] = useLoaded(["departure", email], () => ownership.departure(email));
  const departure = loaded.state === "ready" ? loaded.value : null;

  async function disable() {
    await people.change(email, { disabled: true });
    onDisabled(Boolean(departure?.shared_count));
  }

  return (
    <Dialog title={words.disableTitle(name)} onClose={onClose}>
      <div className="dialog-form">
        {departure && <Consequences {...departure} />}
        {loaded.state === "failed" && <ErrorText>{explain(loaded.error)}</ErrorText>}
        {failure}
        <DialogButtons
          label={words.disable}
          disabled={busy || loaded.state === "loading"}
          onConfirm={() => run(disable)}
          onCancel={onClose}
        />
      </div>
    </Dialog>
  );
}

function Consequences({ tokens, links, invited, shared_count }: Departure) {
  const words = useBilingual(ownershipWords);
  return (
    <ul className="consequences">
      <li>{words.signedOut}</li>
      {tokens > 0 && <li>{words.tokensEnd(tokens)}</li>}
      {links > 0 && <li>{words.linksEnd(links)}</li>}
      {invited.length > 0 && <li>{words.invitationsEnd(invited.join(", "))}</li>}
      <li>{words.nothingDeleted}</li>
      {shared_count > 0 && <li>{words.leavesWork(shared_count)}</li>}
    </ul>
  );
}
