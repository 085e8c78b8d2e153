import { X } from "lucide-react";
import type { Person, Source } from "../../api/sharing";
import type { SharedRole } from "../../api/types";
import { useBilingual } from "../../i18n/language";
import { Avatar } from "../../ui/Avatar";
import { IconButton } from "../../ui/IconButton";
import { RosterRow } from "../../ui/Roster";
import { RoleSelect } from "./RoleSelect";
import { shareWords } from "./strings/dialog";
import { useWords } from "./words";

interface Props {
  person: Person;
  onGive: (role: SharedRole) => void;
  onRemove: () => void;
}

const isRemovable = ({ kind }: Source) => kind === "share" || kind === "link";

/**
 * Shows one person's real access, and where it comes from when that is not just their own share.
 */
export function PersonRow({ person, onGive, onRemove }: Props) {
  const words = useBilingual(shareWords);
  const { roles } = useWords();
  const { name, email, sources, documents, disabled } = person;
  const role = sources[0]?.role;
  const isOwner = role === "owner";

  const isPlain = isOwner || sources.every(({ kind }) => kind === "share");
  const ways = isPlain ? [] : sources.map((way) => `${roles[way.role]} ${words.from[way.kind]}`);
  if (documents > 0) ways.push(role ? words.moreOn(documents) : words.onlyOn(documents));

  return (
    <RosterRow
      picture={<Avatar name={name} />}
      name={name}
      detail={email}
      notes={[...new Set(ways)]}
      tags={[isOwner && roles.owner, disabled && words.disabled]}
    >
      {role && !isOwner && (
        <RoleSelect
          aria-label={words.roleOf(name)}
          value={role}
          onChange={({ target }) => onGive(target.value as SharedRole)}
        />
      )}
      {!isOwner && sources.some(isRemovable) && (
        <IconButton icon={X} label={words.remove(name)} onClick={onRemove} />
      )}
    </RosterRow>
  );
}
