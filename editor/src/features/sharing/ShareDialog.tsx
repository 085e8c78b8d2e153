import { useState } from "react";
import { type Invited, people } from "../../api/people";
import { projects } from "../../api/projects";
import { type Access, type Subject, sharing } from "../../api/sharing";
import type { Project, SharedRole } from "../../api/types";
import { signedInUser } from "../../core/account/account";
import { useBilingual } from "../../i18n/language";
import { Problem } from "../../i18n/problem";
import { Dialog } from "../../ui/Dialog";
import { Field } from "../../ui/Field";
import { LineForm } from "../../ui/LineForm";
import { LoadFailure } from "../../ui/LoadFailure";
import { Roster } from "../../ui/Roster";
import { Link } from "../../ui/router";
import { useAction } from "../../ui/useAction";
import { useLoaded } from "../../ui/useLoaded";
import { InvitationLink } from "./InvitationLink";
import { PersonRow } from "./PersonRow";
import { RoleSelect } from "./RoleSelect";
import { ShareLinks } from "./ShareLinks";
import { shareWords } from "./strings/dialog";
import { useWords } from "./words";

interface Props {
  subject: Subject;
  within?: Project | null;
  onClose: () => void;
}

export default function ShareDialog({ subject, within, onClose }: Props) {
  const words = useBilingual(shareWords);
  const { kind, id } = subject;
  const [loaded, reload] = useLoaded(["access", kind, id], () => sharing.list({ kind, id }));
  const { run, failure } = useAction();
  const change = (request: () => Promise<unknown>) => run(() => request().then(reload));

  return (
    <Dialog title={words.title[kind]} intro={words.intro[kind]} onClose={onClose}>
      <AddPerson subject={subject} onAdded={reload} />
      {failure}
      <LoadFailure of={loaded} onRetry={reload} />
      {loaded.state === "ready" && (
        <>
          <Roster label={words.people}>
            {loaded.value.people.map((person) => (
              <PersonRow
                key={person.email}
                person={person}
                onGive={(role) => change(() => sharing.give(subject, person.email, role))}
                onRemove={() => change(() => sharing.take(subject, person.email))}
              />
            ))}
          </Roster>
          {within && <ThroughProject project={within} access={loaded.value} />}
          <ShareLinks subject={subject} links={loaded.value.links} reload={reload} />
        </>
      )}
    </Dialog>
  );
}

/** An administrator is offered to invite someone who has no account. */
function AddPerson({ subject, onAdded }: { subject: Subject; onAdded: () => void }) {
  const words = useBilingual(shareWords);
  const { account, roles } = useWords();
  const [unknown, setUnknown] = useState<{ email: string; role: SharedRole } | null>(null);
  const [invited, setInvited] = useState<Invited | null>(null);
  const { run, busy, failure } = useAction();

  async function add(fields: Record<string, string>) {
    const email = fields.email ?? "";
    const role = fields.role as SharedRole;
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

async function isOwnProject(id: string): Promise<boolean> {
  const listed = await projects.list();
  return listed.projects.some((project) => project.id === id && project.role === "owner");
}

/** Says so if the project lets anyone else in. Only the project's own dialog changes that. */
function ThroughProject({ project, access }: { project: Project; access: Access }) {
  const words = useBilingual(shareWords);
  const { id, name } = project;
  const [isOwn, reload] = useLoaded(["owns project", id], () => isOwnProject(id));
  const sources = access.people.flatMap((person) => person.sources);
  const hasLinks = access.project_links.length > 0;
  if (!hasLinks && sources.every(({ kind }) => kind !== "project")) return null;
  if (isOwn.state !== "ready") return <LoadFailure of={isOwn} onRetry={reload} />;
  return (
    <div className="aside-note">
      <p>
        {words.throughProject(name)} {hasLinks && words.projectLinks}
      </p>
      {isOwn.value && (
        <Link className="button" href={`/?project=${id}&dialog=share`}>
          {words.seeWho}
        </Link>
      )}
    </div>
  );
}
