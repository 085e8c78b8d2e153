import { Mail, X } from "lucide-react";
import { type Access, type Person, type Subject, sharing } from "../../api/access/sharing";
import type { Role, SharedRole } from "../../api/types";
import { signedInUser } from "../../core/account/account";
import { formatDateAndTime } from "../../i18n/formats";
import { useBilingual } from "../../i18n/language";
import { IconButton } from "../../ui/IconButton";
import { Roster, RosterRow } from "../../ui/Roster";
import { useAction } from "../../ui/useAction";
import { GroupRow } from "./GroupRow";
import { PersonRow } from "./PersonRow";
import { RoleSelect } from "./RoleSelect";
import { shareWords } from "./strings/dialog";
import { useWords } from "./words";

interface Props {
  subject: Subject;
  access: Access;
  onChanged: () => void;
  /** The person who has the dialog open is no longer an owner. */
  onSteppedDown: (hasLeft: boolean) => void;
}

/** Those whom only groups let in are shown under their groups. */
const hasOwnRow = ({ sources, documents }: Person) =>
  documents > 0 || sources.some(({ group }) => !group);

const isActiveOwner = ({ role }: Person) => role === "owner";

const reveal = (element: HTMLElement | null) => element?.scrollIntoView({ block: "nearest" });

/** Lists the people, the groups and the invited addresses, with what an owner can do about each. */
export function AccessList({ subject, access, onChanged, onSteppedDown }: Props) {
  const words = useBilingual(shareWords);
  const { roles } = useWords();
  const { run, failure } = useAction();
  const isProject = subject.kind === "project";
  const isSelf = ({ email }: Person) => email === signedInUser()?.email;
  const hasOneOwner = isProject && access.people.filter(isActiveOwner).length === 1;

  /** Makes the request, once the question is confirmed if there is one. */
  function change(request: () => Promise<unknown>, question?: string | false, done = onChanged) {
    if (question && !confirm(question)) return;
    void run(async () => {
      try {
        await request();
      } catch (error) {
        onChanged(); // Someone else's change may be the cause.
        throw error;
      }
      done();
    });
  }

  function give(person: Person, role: Role) {
    const request = () => sharing.give(subject, person.email, role);
    if (isSelf(person)) change(request, words.confirmSteppingDown, () => onSteppedDown(false));
    else change(request, role === "owner" && words.confirmOwner(person.name));
  }

  function remove(person: Person) {
    const request = () => sharing.take(subject, person.email);
    if (isSelf(person)) change(request, words.confirmLeaving, () => onSteppedDown(true));
    else change(request, isProject && words.confirmRemoving(person.name));
  }

  return (
    <>
      {failure && <div ref={reveal}>{failure}</div>}
      <Roster label={words.people}>
        {access.people.filter(hasOwnRow).map((person) => (
          <PersonRow
            key={person.email}
            person={person}
            kind={subject.kind}
            isOnlyOwner={hasOneOwner && isActiveOwner(person)}
            onGive={(role) => give(person, role)}
            onRemove={() => remove(person)}
          />
        ))}
        {access.groups.map((group) => (
          <GroupRow key={group.id} group={group}>
            <RoleSelect
              aria-label={words.roleOf(group.name)}
              value={group.role}
              onChange={({ target: { value } }) =>
                change(() => sharing.giveGroup(subject, group.id, value as SharedRole))
              }
            />
            <IconButton
              icon={X}
              label={words.remove(group.name)}
              onClick={() =>
                change(
                  () => sharing.takeGroup(subject, group.id),
                  isProject && words.confirmRemovingGroup(group.name),
                )
              }
            />
          </GroupRow>
        ))}
        {access.project_groups.map((group) => (
          <GroupRow
            key={`project's ${group.id}`}
            group={group}
            notes={[`${roles[group.role]} ${words.from.project}`]}
          />
        ))}
        {access.invitations.map(({ email, role, expires_at }) => (
          <RosterRow
            key={email}
            picture={<Mail />}
            name={email}
            detail={words.invitedUntil(roles[role], formatDateAndTime(expires_at))}
            tags={[words.invited]}
          >
            <IconButton
              icon={X}
              label={words.withdraw(email)}
              onClick={() => change(() => sharing.withdrawOffer(subject, email))}
            />
          </RosterRow>
        ))}
      </Roster>
      {access.groups.length > 0 && <small>{words.groupFloor}</small>}
    </>
  );
}
