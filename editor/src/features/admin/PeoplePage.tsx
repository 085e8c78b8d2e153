import {
  ArrowRightLeft,
  Ban,
  Ellipsis,
  KeyRound,
  Mail,
  ShieldCheck,
  Trash2,
  X,
} from "lucide-react";
import { useState } from "react";
import { type Invited, type Member, people } from "../../api/access/people";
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
import { notifyDone, notifyError } from "../../ui/notices";
import { Roster, RosterRow } from "../../ui/Roster";
import { Secret } from "../../ui/Secret";
import { useLoaded } from "../../ui/useLoaded";
import { DeleteAccountDialog } from "../ownership/DeleteAccountDialog";
import { DisableDialog } from "../ownership/DisableDialog";
import { HandOverDialog } from "../ownership/HandOverDialog";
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
            {member.email !== user.email && (
              <MemberMenu member={member} everyone={members} attempt={attempt} reload={reload} />
            )}
          </RosterRow>
        ))}
      </Roster>
    </>
  );
}

interface MenuProps {
  member: Member;
  everyone: Member[];
  attempt: Attempt;
  reload: () => void;
}

function MemberMenu({ member, everyone, attempt, reload }: MenuProps) {
  const words = useBilingual(peopleWords);
  const { email, name, admin, disabled } = member;
  const [reset, setReset] = useState<{ path: string } | null>(null);
  const [step, setStep] = useState<"disable" | "handOver" | "delete" | null>(null);

  function onDisabled(leavesWork: boolean) {
    reload();
    notifyDone(words.disabledDone(name));
    setStep(leavesWork ? "handOver" : null);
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
          onSelect={() =>
            disabled ? attempt(people.change(email, { disabled: false })) : setStep("disable")
          }
        />
        {disabled && (
          <MenuItem
            icon={ArrowRightLeft}
            label={words.handOver}
            onSelect={() => setStep("handOver")}
          />
        )}
        {disabled && (
          <MenuItem icon={Trash2} label={words.remove} onSelect={() => setStep("delete")} />
        )}
      </Menu>
      {step === "disable" && (
        <DisableDialog member={member} onClose={() => setStep(null)} onDisabled={onDisabled} />
      )}
      {step === "handOver" && (
        <HandOverDialog leaver={member} everyone={everyone} onClose={() => setStep(null)} />
      )}
      {step === "delete" && (
        <DeleteAccountDialog
          leaver={member}
          everyone={everyone}
          onClose={() => setStep(null)}
          onDeleted={reload}
        />
      )}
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
