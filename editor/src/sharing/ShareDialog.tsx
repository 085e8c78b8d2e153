import { X } from "lucide-react";
import { useCallback, useState } from "react";
import { type Invited, people } from "../api/people";
import { projects } from "../api/projects";
import { Problem } from "../api/request";
import { type Subject, sharing } from "../api/sharing";
import type { Project, SharedRole } from "../api/types";
import { shareWords } from "../i18n/areas/shareDialog";
import { useAreaWords, useWords } from "../i18n/language";
import { InvitationLink } from "../people/InvitationLink";
import { signedInUser } from "../shell/account";
import { Link } from "../shell/router";
import { useLoaded } from "../shell/useLoaded";
import { Avatar } from "../ui/Avatar";
import { Dialog } from "../ui/Dialog";
import { Field } from "../ui/Field";
import { IconButton } from "../ui/IconButton";
import { LineForm } from "../ui/LineForm";
import { LoadFailure } from "../ui/LoadFailure";
import { Roster, RosterRow } from "../ui/Roster";
import { useAction } from "../ui/useAction";
import { RoleSelect } from "./RoleSelect";
import { hasExpired, ShareLinks } from "./ShareLinks";

interface Props {
  subject: Subject;
  within?: Project | null;
  onClose: () => void;
}

export default function ShareDialog({ subject, within, onClose }: Props) {
  const words = useAreaWords(shareWords);
  const { kind, id } = subject;
  const [loaded, reload] = useLoaded(useCallback(() => sharing.list({ kind, id }), [kind, id]));
  const { run, failure } = useAction();
  const change = (request: () => Promise<unknown>) => run(() => request().then(reload));
  const owner = signedInUser();
  const { roles } = useWords();

  return (
    <Dialog title={words.title[kind]} intro={words.intro[kind]} onClose={onClose}>
      <AddPerson subject={subject} onAdded={reload} />
      {failure}
      <LoadFailure of={loaded} onRetry={reload} />
      {loaded.state === "ready" && (
        <>
          <Roster label={words.people}>
            {owner && (
              <RosterRow
                picture={<Avatar name={owner.name} />}
                name={owner.name}
                detail={owner.email}
                tags={[roles.owner]}
              />
            )}
            {loaded.value.shares.map(({ email, name, role }) => (
              <RosterRow key={email} picture={<Avatar name={name} />} name={name} detail={email}>
                <RoleSelect
                  aria-label={words.roleOf(name)}
                  value={role}
                  onChange={({ target: { value } }) =>
                    change(() => sharing.give(subject, email, value as SharedRole))
                  }
                />
                <IconButton
                  icon={X}
                  label={words.remove(name)}
                  onClick={() => change(() => sharing.take(subject, email))}
                />
              </RosterRow>
            ))}
          </Roster>
          {within && <ThroughProject {...within} />}
          <ShareLinks subject={subject} links={loaded.value.links} reload={reload} />
        </>
      )}
    </Dialog>
  );
}

/** An administrator is offered to invite someone who has no account. */
function AddPerson({ subject, onAdded }: { subject: Subject; onAdded: () => void }) {
  const words = useAreaWords(shareWords);
  const { account, roles } = useWords();
  const [unknown, setUnknown] = useState<{ email: string; role: SharedRole } | null>(null);
  const [invited, setInvited] = useState<Invited | null>(null);
  const { run, busy, failure } = useAction();

  async function add(fields: Record<string, string>) {
    const [email, role] = [fields.email ?? "", fields.role as SharedRole];
    setUnknown(null);
    try {
      await sharing.give(subject, email, role);
      onAdded();
    } catch (error) {
      const isUnknown = error instanceof Problem && error.code === "unknown_user";
      if (!isUnknown || !signedInUser()?.admin) throw error;
      setUnknown({ email, role });
    }
  }

  async function invite({ email, role }: NonNullable<typeof unknown>) {
    setInvited(await people.invite(email, { [`${subject.kind}_id`]: subject.id, role }));
    setUnknown(null);
  }

  return (
    <>
      <LineForm submitLabel={words.add} submit={add}>
        <Field label={account.email} name="email" type="email" autoComplete="off" />
        <RoleSelect name="role" aria-label={words.role} />
      </LineForm>
      {unknown && (
        <div className="aside-note" role="alert">
          <p>{words.noAccount(unknown.email, roles[unknown.role])}</p>
          <button
            type="button"
            className="button"
            disabled={busy}
            onClick={() => run(() => invite(unknown))}
          >
            {words.invite}
          </button>
        </div>
      )}
      {failure}
      {invited && <InvitationLink {...invited} />}
    </>
  );
}

/** Whose project it is, if it lets anyone else in. */
async function sharerOf(id: string): Promise<"you" | "another" | null> {
  const project = (await projects.list()).projects.find((each) => each.id === id);
  if (project?.role !== "owner") return "another";
  const { shares, links } = await sharing.list({ kind: "project", id });
  return shares.length > 0 || !links.every(hasExpired) ? "you" : null;
}

function ThroughProject({ id, name }: Project) {
  const words = useAreaWords(shareWords);
  const [loaded, reload] = useLoaded(useCallback(() => sharerOf(id), [id]));
  if (loaded.state !== "ready") return <LoadFailure of={loaded} onRetry={reload} />;
  return (
    loaded.value && (
      <div className="aside-note">
        <p>{words.throughProject(name)}</p>
        {loaded.value === "you" && (
          <Link className="button" href={`/?project=${id}&dialog=share`}>
            {words.seeWho}
          </Link>
        )}
      </div>
    )
  );
}
