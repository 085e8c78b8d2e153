import Bowser from "bowser";
import { KeyRound, Monitor } from "lucide-react";
import { useState } from "react";
import { type Credential, credentials } from "../../api/access/people";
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
import { credentialWords } from "./strings/credentials";

function browserName(userAgent: string): string {
  const { browser, os } = Bowser.parse(userAgent || " ");
  return [browser.name, os.name].filter(Boolean).join(", ");
}

export default function CredentialsDialog({ onClose }: { onClose: () => void }) {
  const words = useBilingual(credentialWords);
  const [loaded, reload] = useLoaded(["credentials"], credentials.list);
  const [token, setToken] = useState("");
  const { run, failure } = useAction();
  const all = loaded.state === "ready" ? loaded.value.credentials : [];

  async function create(fields: Record<string, string>) {
    setToken((await credentials.createToken(fields)).token);
    reload();
  }

  function row({ id, kind, label, current, created_at }: Credential) {
    const name =
      kind === "token" ? label || words.unnamed : browserName(label) || words.unknownBrowser;
    return (
      <RosterRow
        key={id}
        picture={kind === "token" ? <KeyRound /> : <Monitor />}
        name={name}
        detail={words.since(formatDateAndTime(created_at))}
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
        <h3>{words.tokens}</h3>
        <p className="quiet">{words.tokensIntro}</p>
        <LineForm submitLabel={words.create} submit={create}>
          <Field label={words.purpose} name="label" maxLength={100} autoComplete="off" />
        </LineForm>
        {token && <Secret label={words.newToken} hint={words.newTokenHint} value={token} />}
        <Roster label={words.tokens}>{rows("token")}</Roster>
      </section>
    </Dialog>
  );
}
