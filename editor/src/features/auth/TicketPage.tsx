import { auth } from "../../api/access/people";
import { signedIn } from "../../core/account/account";
import { Loading } from "../../core/shell/PlainPage";
import { useWords } from "../../core/words";
import { useBilingual } from "../../i18n/language";
import { redirect } from "../../ui/router";
import { useLoaded } from "../../ui/useLoaded";
import {
  AccountForm,
  Card,
  EmailField,
  NewAccountForm,
  NewPassword,
  SingleSignOn,
} from "./AccountForm";
import { authWords } from "./authWords";
import { DeadLink } from "./LinkPage";

/** Shows the page of an invitation or of a password's reset, whose link works once. */
export function TicketPage({ kind, token }: { kind: "join" | "reset"; token: string }) {
  const words = useBilingual(authWords);
  const { account } = useWords();
  const [loaded, reload] = useLoaded(["ticket", token], () =>
    Promise.all([auth.ticket(token), auth.ways()]),
  );
  if (loaded.state === "loading") return <Loading />;
  if (loaded.state === "failed") return <DeadLink error={loaded.error} onRetry={reload} />;
  const [{ email }, { single_sign_on }] = loaded.value;

  async function submit(fields: Record<string, string>) {
    signedIn(await auth[kind]({ ...fields, token }));
    redirect("/");
  }

  return kind === "join" ? (
    <Card {...words.join}>
      {single_sign_on && <SingleSignOn name={single_sign_on} next="/" />}
      <NewAccountForm email={email} submit={submit} />
    </Card>
  ) : (
    <Card {...words.reset}>
      <AccountForm submitLabel={account.changePassword} submit={submit}>
        <EmailField fixed={email} />
        <NewPassword label={words.newPassword} autoFocus />
      </AccountForm>
    </Card>
  );
}
