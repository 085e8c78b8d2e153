import "./credentials.css";
import Bowser from "bowser";
import { KeyRound, Monitor, Plug } from "lucide-react";
import { useState } from "react";
import { type Credential, credentials } from "../../api/access/people";
import { projects } from "../../api/projects";
import { useWords } from "../../core/words";
import { formatDateAndTime } from "../../i18n/formats";
import { useBilingual } from "../../i18n/language";
import { Dialog } from "../../ui/Dialog";
import { Field } from "../../ui/Field";
import { LineForm } from "../../ui/LineForm";
import { LoadFailure } from "../../ui/LoadFailure";
import { Roster, RosterRow } from "../../ui/Roster";
import { Secret } from "../../ui/Secret";
import { useAction } from "../../ui/useAction";
import { useLoaded } from "../../ui/useLoaded";
import { LimitFields, limitsOf } from "./LimitFields";
import { credentialWords } from "./strings/credentials";

const PICTURES = { session: <Monitor />, token: <KeyRound />, connection: <Plug /> };

const load = () => Promise.all([credentials.list(), projects.list()]);

function browserName(userAgent: string): string {
  const { browser, os } = Bowser.parse(userAgent || " ");
  return [browser.name, os.name].filter(Boolean).join(", ");
}

export default function CredentialsDialog({ onClose }: { onClose: () => void }) {
  const words = useBilingual(credentialWords);
  const [loaded, reload] = useLoaded(["credentials"], load);
  const [token, setToken] = useState("");
  const { run, failure } = useAction();
  const all = loaded.state === "ready" ? loaded.value[0].credentials : [];
  const ownProjects = loaded.state === "ready" ? loaded.value[1].projects : [];

  async function create(fields: Record<string, string>) {
    setToken((await credentials.createToken({ label: fields.label, ...limitsOf(fields) })).token);
    reload();
  }

  function nameOf({ kind, label }: Credential): string {
    if (kind === "session") return browserName(label) || words.unknownBrowser;
    return label || (kind === "token" ? words.unnamed : words.unnamedProgram);
  }

  function notesOn({ returns_to, project_id, read_only }: Credential): string[] {
    const project = ownProjects.find(({ id }) => id === project_id);
    const reach = project ? words.oneProject(project.name) : words.lostProject;
    const limits = [project_id && reach, read_only && words.readOnly].filter(Boolean).join(" · ");
    return [returns_to ?? "", limits].filter(Boolean);
  }

  function row(credential: Credential) {
    const { id, kind, current, created_at } = credential;
    const name = nameOf(credential);
    return (
      <RosterRow
        key={id}
        picture={PICTURES[kind]}
        name={name}
        detail={words.since(formatDateAndTime(created_at))}
        notes={notesOn(credential)}
        tags={[current && words.thisBrowser]}
      >
        {!current && (
          <button
            type="button"
            className="button small"
            aria-label={words.revokeOne(name)}
            onClick={() => run(() => credentials.revoke(id).then(reload))}
          >
            {words.revoke}
          </button>
        )}
      </RosterRow>
    );
  }
  const rows = (wanted: Credential["kind"]) => all.filter(({ kind }) => kind === wanted).map(row);

  return (
    <Dialog title={useWords().account.credentials} onClose={onClose}>
      <LoadFailure of={loaded} onRetry={reload} />
      {failure}
      <Roster label={words.sessions}>{rows("session")}</Roster>
      <section className="dialog-part">
        <h3>{words.connections}</h3>
        <p className="quiet">{words.connectionsIntro(`${location.origin}/mcp`)}</p>
        <Roster label={words.connections}>{rows("connection")}</Roster>
      </section>
      <section className="dialog-part new-token">
        <h3>{words.tokens}</h3>
        <p className="quiet">{words.tokensIntro}</p>
        <LineForm submitLabel={words.create} submit={create}>
          <Field label={words.purpose} name="label" maxLength={100} autoComplete="off" />
          <LimitFields projects={ownProjects} />
        </LineForm>
        {token && <Secret label={words.newToken} hint={words.newTokenHint} value={token} />}
        <Roster label={words.tokens}>{rows("token")}</Roster>
      </section>
    </Dialog>
  );
}
