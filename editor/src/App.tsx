import { useWords } from "./i18n/language";
import { DocumentsPage } from "./pages/DocumentsPage";
import { NotFoundPage } from "./pages/NotFoundPage";
import { SetupPage } from "./pages/SetupPage";
import { SignInPage } from "./pages/SignInPage";
import { account, loadAccount } from "./shell/account";
import { documentAt, loadDocumentPage } from "./shell/headStart";
import { FailurePage, Loading } from "./shell/PlainPage";
import { address, Redirect } from "./shell/router";
import { useStore } from "./shell/store";
import { useLoaded } from "./shell/useLoaded";

/** Not React's `lazy`, which holds a page back for 300 ms once it has had to wait for it. */
function LoadedDocumentPage({ id }: { id: string }) {
  const [script] = useLoaded(loadDocumentPage);
  if (script.state === "failed") throw script.error;
  return script.state === "ready" ? <script.value.default key={id} id={id} /> : <Loading />;
}

export function App() {
  const words = useWords();
  const current = useStore(account);
  const url = new URL(useStore(address), location.origin);
  const path = url.pathname;

  if (current.state === "loading") return <Loading />;
  if (current.state === "failed") {
    return <FailurePage title={words.unreachable} error={current.error} onRetry={loadAccount} />;
  }
  if (current.state === "setup-needed") {
    return <SetupPage token={path === "/setup" ? url.hash.slice(1) : ""} />;
  }
  const id = documentAt(path);
  if (!id && !["/", "/setup", "/sign-in"].includes(path)) return <NotFoundPage />;
  if (current.state !== "signed-in") {
    if (path === "/sign-in") return <SignInPage />;
    const next =
      id || url.search ? `?next=${encodeURIComponent(path + url.search + url.hash)}` : "";
    return <Redirect to={`/sign-in${next}`} />;
  }

  // Nothing of one account's pages is left for the next.
  if (path === "/") return <DocumentsPage key={current.user.id} />;
  if (id) return <LoadedDocumentPage key={current.user.id} id={id} />;
  const next = url.searchParams.get("next") ?? "";
  return <Redirect to={OWN_ADDRESS.test(next) ? next : "/"} />;
}

const OWN_ADDRESS = /^\/(d\/[\w-]+)?([?#]|$)/;
