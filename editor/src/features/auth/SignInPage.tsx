import { type ReactNode, useState } from "react";
import { auth } from "../../api/access/people";
import { api } from "../../api/api";
import { signedIn } from "../../core/account/account";
import { pageAfterSignIn } from "../../core/account/signInAddress";
import { Loading } from "../../core/shell/PlainPage";
import { useWords } from "../../core/words";
import { useBilingual } from "../../i18n/language";
import { Problem } from "../../i18n/problem";
import { Field } from "../../ui/Field";
import { LoadFailure } from "../../ui/LoadFailure";
import { Link, useQuery } from "../../ui/router";
import { ErrorText } from "../../ui/useAction";
import { useLoaded } from "../../ui/useLoaded";
import { AccountForm, Card, EmailField, NewAccountForm, SingleSignOn } from "./AccountForm";
import { authWords } from "./authWords";
import { UnsavedText } from "./UnsavedText";

const REFUSALS = ["sign_up_closed", "unverified_email", "account_disabled"] as const;

export function SignInPage() {
  const words = useBilingual(authWords);
  const { account, errors } = useWords();
  const view = useQuery("view");
  const error = useQuery("error");
  const next = useQuery("next");
  // Single sign-on names a disabled account in the address, and a password in its refusal.
  const [disabledAccount, setDisabledAccount] = useState(useQuery("account"));
  const [loaded, reload] = useLoaded(["ways in"], auth.ways);
  if (loaded.state === "loading") return <Loading />;
  const ways = loaded.state === "ready" ? loaded.value : null;

  async function signIn(fields: Record<string, string>) {
    try {
      signedIn(await api.signIn(fields));
    } catch (refusal) {
      setDisabledAccount(refusal instanceof Problem ? refusal.account : null);
      throw refusal;
    }
  }

  function linkTo(view: string | null, label: string) {
    const query = String(new URLSearchParams({ ...(view && { view }), ...(next && { next }) }));
    return <Link href={`/sign-in${query && `?${query}`}`}>{label}</Link>;
  }
  const back = <footer>{linkTo(null, words.backToSignIn)}</footer>;

  if (ways && view === "forgot") return <Forgotten hasMail={ways.mail}>{back}</Forgotten>;
  if (ways?.sign_up && view === "sign-up") {
    return (
      <Card key={view} {...words.signUp}>
        <NewAccountForm submit={(fields) => auth.signUp(fields).then(signedIn)} />
        {back}
      </Card>
    );
  }
  const refusal = REFUSALS.find((code) => code === error) ?? "single_sign_on_failed";
  return (
    <Card title={account.signIn} intro={next === "/link" ? words.linkNeedsAccount : words.intro}>
      {error && <ErrorText>{errors[refusal]}</ErrorText>}
      <LoadFailure of={loaded} onRetry={reload} />
      {ways?.single_sign_on && (
        <SingleSignOn name={ways.single_sign_on} next={pageAfterSignIn(next)} />
      )}
      <AccountForm submitLabel={account.signIn} submit={signIn}>
        <EmailField autoFocus={!ways?.single_sign_on} />
        <Field
          label={account.password}
          name="password"
          type="password"
          autoComplete="current-password"
        />
      </AccountForm>
      <UnsavedText disabledAccount={disabledAccount} />
      <footer>
        {ways && linkTo("forgot", words.forgot.title)}
        {ways?.sign_up && linkTo("sign-up", words.signUp.title)}
      </footer>
    </Card>
  );
}

function Forgotten({ hasMail, children }: { hasMail: boolean; children: ReactNode }) {
  const words = useBilingual(authWords).forgot;
  const [sentTo, setSentTo] = useState<string>();
  return (
    <Card title={words.title} intro={hasMail ? words.intro : words.noMail}>
      {sentTo && <p role="status">{words.sent(sentTo)}</p>}
      {hasMail && !sentTo && (
        <AccountForm
          submitLabel={words.send}
          submit={(fields) => auth.forgot(fields).then(() => setSentTo(fields.email))}
        >
          <EmailField autoFocus />
        </AccountForm>
      )}
      {children}
    </Card>
  );
}
