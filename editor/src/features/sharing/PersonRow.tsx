import { LogOut, X } from "lucide-react";
import type { Person, Source, Subject } from "../../api/access/sharing";
import type { Role } from "../../api/types";
import { signedInUser } from "../../core/account/account";
import { useBilingual } from "../../i18n/language";
import { Avatar } from "../../ui/Avatar";
import { IconButton } from "../../ui/IconButton";
import { RosterRow } from "../../ui/Roster";
import { RoleSelect } from "./RoleSelect";
import { shareWords } from "./strings/dialog";
import { useWords } from "./words";

interface Props {
  person: Person;
  kind: Subject["kind"];
  /** No other owner of the project can sign in. */
  isOnlyOwner: boolean;
  onGive: (role: Role) => void;
  onRemove: () => void;
}

const isOwnWay = ({ kind }: Source) => kind === "owner" || kind === "share" || kind === "link";

/**
 * Shows one person's real access, and where it comes from when that is not just their own share.
 */
export function PersonRow({ person, kind, isOnlyOwner, onGive, onRemove }: Props) {
  const words = useBilingual(shareWords);
  const { roles } = useWords();
  const { name, email, sources, documents, disabled, creator, owns_project } = person;
  const role = sources[0]?.role;
  const isOwner = role === "owner";
  const isSelf = email === signedInUser()?.email;
  const isFixed = isOwner && (kind === "document" || isOnlyOwner);

  function wayInWords({ kind, role, group }: Source) {
    return `${roles[role]} ${group ? words.throughGroup(group) : words.from[kind]}`;
  }
  const isPlain = isOwner || sources.every(({ kind }) => kind === "share");
  const notes = isPlain ? [] : sources.map(wayInWords);
  if (documents > 0) notes.push(role ? words.moreOn(documents) : words.onlyOn(documents));
  if (owns_project) notes.push(`${roles.owner} ${words.from.project}`);
  else if (creator) notes.push(words.asCreator);
  if (isOnlyOwner) notes.push(words.onlyOwner);

  return (
    <RosterRow
      picture={<Avatar name={name} />}
      name={isSelf ? words.you(name) : name}
      detail={email}
      notes={[...new Set(notes)]}
      tags={[creator ? words.creator : isFixed && roles.owner, disabled && words.disabled]}
    >
      {role && !isFixed && (
        <RoleSelect
          aria-label={words.roleOf(name)}
          value={role}
          withOwner={kind === "project" && (isOwner || !disabled)}
          onChange={({ target }) => onGive(target.value as Role)}
        />
      )}
      {!isFixed && sources.some(isOwnWay) && (
        <IconButton
          icon={isSelf ? LogOut : X}
          label={isSelf ? words.leave : words.remove(name)}
          onClick={onRemove}
        />
      )}
    </RosterRow>
  );
}
