import { Ban, Ellipsis, KeyRound, Mail, ShieldCheck, X } from "lucide-react";
import { useState } from "react";
import { type Invited, type Member, people } from "../../api/people";
import type { User } from "../../api/types";
import { useWords } from "../../core/words";
import { formatDateAndTime } from "../../i18n/formats";
import { useBilingual } from "../../i18n/language";
import { Avatar } from "../../ui/Avatar";
import { Dialog } from "../../ui/Dialog";
import { Field } from "../../ui/Field";
import { IconButton } from "../../ui/IconButton";
import { LineForm } from "../../ui/LineForm";
import { Menu, MenuItem } from "../../ui/Menu";
import { notify, notifyError } from "../../ui/notices";
import { Roster, RosterRow } from "../../ui/Roster";
import { Secret } from "../../ui/Secret";
import { useLoaded } from "../../ui/useLoaded";
import { InvitationLink } from "../sharing/InvitationLink";
import { NotReady } from "./parts";
import { peopleWords } from "./strings/people";

type Attempt = (request: Promise<unknown>) => void;

export function PeoplePage({ user }: { user: User }) {
  const words = useBilingual(peopleWords);
  const { account } = useWords();
  const [loaded, reload] = useLoaded(["people"], people.list);
  const [invited, setInvited] = useState<Invited | null>(null);
  if (loaded.state !== "ready") return <NotReady of={loaded} onRetry={reload} />;
  const { people: members, invitations } = loaded.value;
  const invite = (email: string) => people.invite(email).then(setInvited);
  const attempt: Attempt = (request) =>
    request.then(reload, (error) => notifyError(words.unchanged, error));

  return (
    <>
      <LineForm submitLabel={words.invite} submit={({ email = "" }) => invite(email).then(reload)}>
        <Field label={account.email} name="email" type="email" autoComplete="off" />
      </LineForm>
      {invitations.some(({ email }) => email === invited?.email) && invited && (
        <InvitationLink {...invited} />
      )}
      {invitations.length > 0 && (
        <>
          <h2>{words.pending}</h2>
          <Roster label={words.pending}>
            {invitations.map(({ email, expires_at }) => (
              <RosterRow
                key={email}
                picture={<Mail />}
                name={email}
                detail={words.until(formatDateAndTime(expires_at))}
              >
                <button
                  type="button"
                  className="button small"
                  onClick={() => attempt(invite(email))}
                >
                  {words.renew}
                </button>
                <IconButton
                  icon={X}
                  label={words.withdraw(email)}
                  onClick={() => attempt(people.withdraw(email))}
                />
              </RosterRow>
            ))}
          </Roster>
        </>
      )}
      <h2>{words.accounts}</h2>
      <Roster label={words.accounts}>
        {members.map((member) => (
          <RosterRow
            key={member.email}
            picture={<Avatar name={member.name} />}
            name={member.name}
            detail={member.email}
            tags={[
              member.email === user.email && words.you,
              member.disabled ? words.disabled : member.admin && words.admin,
            ]}
          >
            {member.email !== user.email && <MemberMenu member={member} attempt={attempt} />}
          </RosterRow>
        ))}
      </Roster>
    </>
  );
}

function MemberMenu({ member, attempt }: { member: Member; attempt: Attempt }) {
  const words = useBilingual(peopleWords);
  const { email, name, admin, disabled } = member;
  const [reset, setReset] = useState<{ path: string } | null>(null);

  async function disable() {
    await people.change(email, { disabled: true });
    notify({ tone: "done", title: words.disabledDone(name), lines: [words.whatEnded] });
  }

  return (
    <>
      <Menu align="end" trigger={<IconButton icon={Ellipsis} label={words.actions(name)} />}>
        <MenuItem
          icon={KeyRound}
          label={words.reset}
          disabled={disabled}
          onSelect={() => attempt(people.resetLink(email).then(setReset))}
        />
        <MenuItem
          icon={ShieldCheck}
          label={admin ? words.demote : words.promote}
          onSelect={() => attempt(people.change(email, { admin: !admin }))}
        />
        <MenuItem
          icon={Ban}
          label={disabled ? words.enable : words.disable}
          onSelect={() => attempt(disabled ? people.change(email, { disabled: false }) : disable())}
        />
      </Menu>
      {reset && (
        <Dialog title={words.reset} onClose={() => setReset(null)}>
          <Secret
            label={words.resetFor(name)}
            hint={words.resetHint}
            value={location.origin + reset.path}
          />
        </Dialog>
      )}
    </>
  );
}
