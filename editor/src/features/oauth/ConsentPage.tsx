import "./consent.css";
import { type SubmitEvent, useEffect, useState } from "react";
import { oauth } from "../../api/access/people";
import { projects } from "../../api/projects";
import { isOutOfReach } from "../../api/request";
import { account } from "../../core/account/account";
import { CONSENT_PATH, signInAddress } from "../../core/account/signInAddress";
import { FailurePage, Loading } from "../../core/shell/PlainPage";
import { useWords } from "../../core/words";
import { explain } from "../../i18n/explain";
import { useBilingual } from "../../i18n/language";
import { remembered, useStore } from "../../state/store";
import { fieldsOf } from "../../ui/Field";
import { Redirect } from "../../ui/router";
import { useAction } from "../../ui/useAction";
import { useLoaded } from "../../ui/useLoaded";
import { LimitFields, limitsOf } from "../account/LimitFields";
import { Card } from "../auth/AccountForm";
import { consentWords } from "./consentWords";

/** A request waits in the tab during sign-in, since it can be too long for `next`. */
const waiting = remembered("access request", "sessionStorage");

/** Asks the person whether a program may use MCP in their name. `query` is its request. */
export default function ConsentPage({ query }: { query: string }) {
  const current = useStore(account);
  const [request] = useState(() => query || (waiting.get() ?? ""));
  useEffect(() => void waiting.set(request), [request]);
  if (current.state !== "signed-in") return <Redirect to={signInAddress(CONSENT_PATH)} />;
  return <Question query={request} email={current.user.email} />;
}

function Question({ query, email }: { query: string; email: string }) {
  const words = useBilingual(consentWords);
  const { unreachable } = useWords();
  const [loaded, reload] = useLoaded(["access request", query], () =>
    Promise.all([oauth.describe(query), projects.list()]),
  );
  const [outcome, setOutcome] = useState<"allowed" | "refused">();
  const { run, busy, failure } = useAction();

  if (outcome) return <Card {...words[outcome]} />;
  if (loaded.state === "loading") return <Loading />;
  if (loaded.state === "failed") {
    if (!isOutOfReach(loaded.error))
      return <Card title={words.failed} intro={explain(loaded.error)} />;
    return <FailurePage title={unreachable} error={loaded.error} onRetry={reload} />;
  }
  const [request, listed] = loaded.value;

  async function answer(allow: boolean, fields: Record<string, string> = {}) {
    const { redirect } = await oauth.answer({ query, allow, ...limitsOf(fields) });
    waiting.set(null);
    // The page stays when the address opens a desktop program.
    setOutcome(allow ? "allowed" : "refused");
    location.replace(redirect);
  }

  function onSubmit(event: SubmitEvent<HTMLFormElement>) {
    event.preventDefault();
    const fields = fieldsOf(event.currentTarget);
    void run(() => answer(true, fields));
  }

  return (
    <Card title={words.title} intro={words.intro}>
      <form className="consent" onSubmit={onSubmit}>
        <dl>
          <dt>{words.callsItself}</dt>
          <dd>{request.name || words.unnamed}</dd>
          <dt>{words.returnsTo}</dt>
          <dd>
            {request.on_own_device ? words.onOwnDevice(request.returns_to) : request.returns_to}
          </dd>
          <dt>{words.account}</dt>
          <dd>{email}</dd>
        </dl>
        <LimitFields projects={listed.projects} isAlwaysReadOnly={request.read_only} />
        <small>{words.warning}</small>
        {failure}
        <div className="answers">
          <button
            type="button"
            className="button"
            disabled={busy}
            onClick={() => run(() => answer(false))}
          >
            {words.refuse}
          </button>
          <button type="submit" className="button primary" disabled={busy}>
            {words.allow}
          </button>
        </div>
      </form>
    </Card>
  );
}
