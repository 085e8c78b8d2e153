import { lazy, Suspense } from "react";
import { useWords } from "./i18n/language";
import { DocumentsPage } from "./pages/DocumentsPage";
import { SetupPage } from "./pages/SetupPage";
import { SignInPage } from "./pages/SignInPage";
import { account, loadAccount } from "./shell/account";
import { FailurePage } from "./shell/PlainPage";
import { address, Redirect } from "./shell/router";
import { useStore } from "./shell/store";

const DocumentPage = lazy(() => import("./pages/DocumentPage"));

export function App() {
  const words = useWords();
  const current = useStore(account);
  const url = new URL(useStore(address), location.origin);
  const path = url.pathname;

  if (current.state === "loading") return null;
  if (current.state === "failed") {
    return <FailurePage title={words.unreachable} error={current.error} onRetry={loadAccount} />;
  }
  if (current.state === "setup-needed") {
    return <SetupPage token={path === "/setup" ? url.hash.slice(1) : ""} />;
  }
  if (current.state === "signed-out") {
    if (path === "/sign-in") return <SignInPage />;
    const next = DOCUMENT_PATH.test(path) ? `?next=${encodeURIComponent(path)}` : "";
    return <Redirect to={`/sign-in${next}`} />;
  }

  if (path === "/") return <DocumentsPage />;
  const id = DOCUMENT_PATH.exec(path)?.[1];
  if (id) {
    return (
      <Suspense>
        <DocumentPage key={id} id={id} />
      </Suspense>
    );
  }
  const next = url.searchParams.get("next") ?? "";
  return <Redirect to={DOCUMENT_PATH.test(next) ? next : "/"} />;
}

const DOCUMENT_PATH = /^\/d\/([\w-]+)$/;
