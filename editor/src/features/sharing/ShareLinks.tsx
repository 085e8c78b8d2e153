import { Link2, Link2Off, X } from "lucide-react";
import { useState } from "react";
import { type ShareLink, type Subject, sharing } from "../../api/access/sharing";
import type { SharedRole } from "../../api/types";
import { formatDateAndTime } from "../../i18n/formats";
import { useBilingual } from "../../i18n/language";
import { IconButton } from "../../ui/IconButton";
import { LineForm } from "../../ui/LineForm";
import { Roster, RosterRow } from "../../ui/Roster";
import { Secret } from "../../ui/Secret";
import { useAction } from "../../ui/useAction";
import { RoleSelect } from "./RoleSelect";
import { shareWords } from "./strings/dialog";
import { useWords } from "./words";

const DAY_MS = 86_400_000;
const LIFETIMES_IN_DAYS = [1, 7, 30, 365];

const hasExpired = ({ expires_at }: ShareLink) =>
  expires_at !== null && Date.parse(expires_at) <= Date.now();

interface Props {
  subject: Subject;
  links: ShareLink[];
  reload: () => void;
}

export function ShareLinks({ subject, links, reload }: Props) {
  const words = useBilingual(shareWords).links;
  const { roles } = useWords();
  const [made, setMade] = useState<(ShareLink & { path: string }) | null>(null);
  const { run, failure } = useAction();

  async function create({ role, days }: Record<string, string>) {
    const expires_at = days ? new Date(Date.now() + Number(days) * DAY_MS).toISOString() : null;
    setMade(await sharing.addLink(subject, { role: role as SharedRole, expires_at }));
    reload();
  }

  async function revoke(id: string) {
    await sharing.removeLink(id);
    if (id === made?.id) setMade(null);
    reload();
  }

  return (
    <section className="dialog-part">
      <h3>{words.title}</h3>
      <LineForm submitLabel={words.create} isPrimary={false} submit={create}>
        <RoleSelect name="role" defaultValue="viewer" aria-label={words.role} />
        <select name="days" aria-label={words.lifetime}>
          <option value="">{words.forEver}</option>
          {LIFETIMES_IN_DAYS.map((days) => (
            <option key={days} value={days}>
              {words.forDays(days)}
            </option>
          ))}
        </select>
      </LineForm>
      {made && (
        <Secret
          label={words.made}
          hint={made.role === "viewer" ? words.forAnyone : words.forAccounts}
          value={location.origin + made.path}
        />
      )}
      {failure}
      <Roster label={words.title}>
        {links.map((link) => {
          const { id, role, created_at, expires_at, people = [] } = link;
          const term = expires_at ? words.until(formatDateAndTime(expires_at)) : words.forEver;
          const users = people.map(({ name }) => name).join(", ");
          const since = formatDateAndTime(created_at);
          return (
            <RosterRow
              key={id}
              picture={hasExpired(link) ? <Link2Off /> : <Link2 />}
              name={`${roles[role]} · ${since}`}
              detail={users ? `${term} · ${words.openedBy(users)}` : term}
              tags={[hasExpired(link) && words.expired]}
            >
              <IconButton
                icon={X}
                label={words.revoke(since)}
                onClick={() => run(() => revoke(id))}
              />
            </RosterRow>
          );
        })}
      </Roster>
    </section>
  );
}
