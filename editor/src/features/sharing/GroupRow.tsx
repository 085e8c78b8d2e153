import { ChevronDown, Users } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { GroupAccess } from "../../api/access/sharing";
import { useBilingual } from "../../i18n/language";
import { Avatar } from "../../ui/Avatar";
import { IconButton } from "../../ui/IconButton";
import { Roster, RosterRow } from "../../ui/Roster";
import { addingWords } from "./strings/adding";
import { shareWords } from "./strings/dialog";

interface Props {
  group: GroupAccess;
  notes?: string[];
  /** What can be done about it. */
  children?: ReactNode;
}

/** Shows a group that has access, and on demand who is in it. */
export function GroupRow({ group: { name, members }, notes, children }: Props) {
  const words = useBilingual(shareWords);
  const size = useBilingual(addingWords).members(members.length);
  const [isOpen, setIsOpen] = useState(false);
  return (
    <>
      <RosterRow picture={<Users />} name={name} detail={size} notes={notes}>
        {members.length > 0 && (
          <IconButton
            icon={ChevronDown}
            label={words.membersOf(name)}
            aria-expanded={isOpen}
            onClick={() => setIsOpen(!isOpen)}
          />
        )}
        {children}
      </RosterRow>
      {isOpen && members.length > 0 && (
        <li className="group-members">
          <Roster label={words.membersOf(name)}>
            {members.map((member) => (
              <RosterRow
                key={member.email}
                picture={<Avatar name={member.name} />}
                name={member.name}
                detail={member.email}
                tags={[member.disabled && words.disabled]}
              />
            ))}
          </Roster>
          <small>{words.groupsOwn}</small>
        </li>
      )}
    </>
  );
}
