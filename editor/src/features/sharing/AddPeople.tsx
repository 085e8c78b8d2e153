import { useState } from "react";
import { type Invited, people } from "../../api/access/people";
import type { Subject } from "../../api/access/sharing";
import type { SharedRole } from "../../api/types";
import { signedInUser } from "../../core/account/account";
import { useBilingual } from "../../i18n/language";
import { useAction } from "../../ui/useAction";
import { AddingForm, type Outcome, Outcomes, orFailure } from "./AddingForm";
import { giveAll, type PersonRecipient } from "./giving";
import { InvitationLink } from "./InvitationLink";
import { RoleSelect } from "./RoleSelect";
import type { Recipient } from "./recipients";
import { addingWords } from "./strings/adding";
import { useWords } from "./words";

interface Props {
  subject: Subject;
  /** The addresses whose invitation stands. */
  pending: string[];
  onChanged: () => void;
}

type Unknown = PersonRecipient & { role: SharedRole };

/** Adds people and groups. An administrator is offered to invite those who have no account. */
export function AddPeople({ subject, pending, onChanged }: Props) {
  const words = useBilingual(addingWords);
  const { roles } = useWords();
  const [role, setRole] = useState<SharedRole>("editor");
  const [unknown, setUnknown] = useState<Unknown[]>([]);
  const [invited, setInvited] = useState<Invited[]>([]);
  const [refusals, setRefusals] = useState<Outcome[]>([]);
  const { run, busy } = useAction();

  async function add(recipients: Recipient[]) {
    setRefusals([]);
    const given = await giveAll(subject, recipients, role, signedInUser()?.admin ?? false);
    setUnknown(given.unknown.map((person) => ({ ...person, role })));
    onChanged();
    return given.outcomes;
  }

  async function inviteOne({ email, role }: Unknown) {
    const sent = await people.invite(email, { [`${subject.kind}_id`]: subject.id, role });
    setInvited((earlier) => [...earlier.filter((other) => other.email !== email), sent]);
    setUnknown((all) => all.filter((other) => other.email !== email));
  }

  async function invite(wanted: Unknown[]) {
    setRefusals([]);
    for (const person of wanted) {
      const refusal = await orFailure(person, inviteOne(person));
      if (refusal) setRefusals((earlier) => [...earlier, refusal]);
    }
    onChanged();
  }

  const inviteButton = (label: string, wanted: Unknown[]) => (
    <button
      type="button"
      className="button"
      disabled={busy}
      onClick={() => run(() => invite(wanted))}
    >
      {label}
    </button>
  );

  return (
    <>
      <AddingForm label={words.peopleOrGroups} offers={{ groups: true }} add={add}>
        <RoleSelect
          aria-label={words.role}
          value={role}
          onChange={({ target }) => setRole(target.value as SharedRole)}
        />
      </AddingForm>
      {unknown.map((person) => (
        <div key={person.email} className="aside-note" role="alert">
          <p>{words.mayBeInvited(person.email, roles[person.role])}</p>
          {inviteButton(words.invite, [person])}
        </div>
      ))}
      {unknown.length > 1 && inviteButton(words.inviteAll(unknown.length), unknown)}
      {refusals.length > 0 && <Outcomes outcomes={refusals} />}
      {invited
        .filter(({ email }) => pending.includes(email))
        .map((sent) => (
          <InvitationLink key={sent.email} {...sent} />
        ))}
    </>
  );
}
