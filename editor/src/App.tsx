import { lazy, Suspense } from "react";
import { useWords } from "./i18n/language";
import { DocumentsPage } from "./pages/DocumentsPage";
import { NotFoundPage } from "./pages/NotFoundPage";
import { SetupPage } from "./pages/SetupPage";
import { SignInPage } from "./pages/SignInPage";
import { account, loadAccount } from "./shell/account";
import { FailurePage, Loading } from "./shell/PlainPage";
import { address, Redirect } from "./shell/router";
import { useStore } from "./shell/store";

const DocumentPage = lazy(() => import("./pages/DocumentPage"));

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
  const id = DOCUMENT_PATH.exec(path)?.[1];
  if (!id && !["/", "/setup", "/sign-in"].includes(path)) return <NotFoundPage />;
  if (current.state !== "signed-in") {
    if (path === "/sign-in") return <SignInPage />;
    const next =
      id || url.search ? `?next=${encodeURIComponent(path + url.search + url.hash)}` : "";
    return <Redirect to={`/sign-in${next}`} />;
  }

  // Nothing of one account's pages is left for the next.
  if (path === "/") return <DocumentsPage key={current.user.id} />;
  if (id) {
    return (
      <Suspense key={current.user.id} fallback={<Loading />}>
        <DocumentPage key={id} id={id} />
      </Suspense>
    );
  }
  const next = url.searchParams.get("next") ?? "";
  return <Redirect to={OWN_ADDRESS.test(next) ? next : "/"} />;
}

const DOCUMENT_PATH = /^\/d\/([\w-]+)$/;
const OWN_ADDRESS = /^\/(d\/[\w-]+)?([?#]|$)/;
