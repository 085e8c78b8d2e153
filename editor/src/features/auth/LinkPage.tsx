import { auth } from "../../api/access/people";
import { isOutOfReach } from "../../api/request";
import { account, isSignedOut, loadAccount } from "../../core/account/account";
import { signInAddress } from "../../core/account/signInAddress";
import { FailurePage, Loading } from "../../core/shell/PlainPage";
import { useWords } from "../../core/words";
import { explain } from "../../i18n/explain";
import { useBilingual } from "../../i18n/language";
import { remembered, useStore } from "../../state/store";
import { Link, Redirect } from "../../ui/router";
import { useLoaded } from "../../ui/useLoaded";
import { Card } from "./AccountForm";
import { authWords } from "./authWords";

/** It waits in the tab, since `next` reaches the server's log and the sign-in service. */
const waiting = remembered("link", "sessionStorage");

/** Resolves to where the link leads. */
async function follow(token: string): Promise<string> {
  try {
    const { document_id, project_id } = await auth.openLink(token);
    waiting.set(null);
    if (account.get().state !== "signed-in") await loadAccount();
    return document_id ? `/d/${document_id}` : `/?project=${project_id}`;
  } catch (error) {
    if (!isSignedOut(error)) throw error;
    waiting.set(token);
    await loadAccount();
    return signInAddress("/link");
  }
}

export function LinkPage({ token }: { token: string }) {
  const [loaded, reload] = useLoaded(["link", token], () => follow(token || (waiting.get() ?? "")));
  if (loaded.state === "failed") return <DeadLink error={loaded.error} onRetry={reload} />;
  return loaded.state === "ready" ? <Redirect to={loaded.value} /> : <Loading />;
}

export function DeadLink({ error, onRetry }: { error: unknown; onRetry: () => void }) {
  const words = useWords();
  const title = useBilingual(authWords).deadLink;
  const isIn = useStore(account).state === "signed-in";
  if (isOutOfReach(error)) {
    return <FailurePage title={words.unreachable} error={error} onRetry={onRetry} />;
  }
  return (
    <Card title={title} intro={explain(error)}>
      <footer>
        <Link href={isIn ? "/" : "/sign-in"}>
          {isIn ? words.documents.all : words.account.signIn}
        </Link>
      </footer>
    </Card>
  );
}
