import { X } from "lucide-react";
import { type Group, groups } from "../../api/access/groups";
import { useBilingual } from "../../i18n/language";
import { Avatar } from "../../ui/Avatar";
import { Dialog } from "../../ui/Dialog";
import { IconButton } from "../../ui/IconButton";
import { Roster, RosterRow } from "../../ui/Roster";
import { useAction } from "../../ui/useAction";
import { AddingForm, type Outcome, orFailure } from "../sharing/AddingForm";
import type { Recipient } from "../sharing/recipients";
import { groupWords } from "./strings/groups";

interface Props {
  group: Group;
  reload: () => void;
  onClose: () => void;
}

export function MembersDialog({ group, reload, onClose }: Props) {
  const words = useBilingual(groupWords);
  const { run, failure } = useAction();

  async function addOne(recipient: Recipient): Promise<Outcome> {
    if (recipient.kind !== "person") return { recipient, tone: "failed", text: words.notAnAddress };
    await groups.addMember(group.id, recipient.email);
    return { recipient, tone: "done", text: words.added };
  }

  async function add(recipients: Recipient[]) {
    const outcomes = [];
    for (const recipient of recipients)
      outcomes.push(await orFailure(recipient, addOne(recipient)));
    reload();
    return outcomes;
  }

  function remove(email: string, name: string) {
    if (group.shares > 0 && !confirm(words.confirmRemovingMember(name))) return;
    void run(() => groups.removeMember(group.id, email).then(reload));
  }

  return (
    <Dialog
      title={words.membersOf(group.name)}
      intro={group.claim ? words.claimed(group.claim) : undefined}
      onClose={onClose}
    >
      <AddingForm label={words.addMembers} offers={{ self: true }} add={add} />
      {failure}
      {group.members.length === 0 && <p className="quiet">{words.noMembers}</p>}
      <Roster label={words.members}>
        {group.members.map(({ email, name, disabled, claimed }) => (
          <RosterRow
            key={email}
            picture={<Avatar name={name} />}
            name={name}
            detail={email}
            tags={[claimed && words.fromProvider, disabled && words.disabled]}
          >
            <IconButton
              icon={X}
              label={words.removeMember(name)}
              onClick={() => remove(email, name)}
            />
          </RosterRow>
        ))}
      </Roster>
    </Dialog>
  );
}
