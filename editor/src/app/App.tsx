import { Suspense } from "react";
import { account, loadAccount } from "../core/account/account";
import { CONSENT_PATH, pageAfterSignIn, signInAddress } from "../core/account/signInAddress";
import { NoPage } from "../core/shell/NoPage";
import { FailurePage, Loading } from "../core/shell/PlainPage";
import { useWords } from "../core/words";
import { useStore } from "../state/store";
import { address, Redirect } from "../ui/router";
import { documentAt, loadDocumentPage } from "./headStart";
import { lazyPage } from "./lazyPage";
import { loadDocumentsPage } from "./library/loadPage";

const DocumentsPage = lazyPage(loadDocumentsPage);
const DocumentPage = lazyPage(loadDocumentPage);
const ConversationPage = lazyPage(() => import("../features/conversations/ConversationPage"));
const FilePage = lazyPage(() => import("../features/files/FilePage"));
const AuthPage = lazyPage(() => import("../features/auth/AuthPage"));
const ConsentPage = lazyPage(() => import("../features/oauth/ConsentPage"));
const GuestPage = lazyPage(() => import("./library/GuestPage"));
const AdminPage = lazyPage(() => import("../features/admin/AdminPage"));

const ADMIN_VIEWS = ["people", "groups", "activity", "model", "usage", "errors", "health"];
const CONVERSATION_PATH = /^\/c\/([\w-]+)$/;
const FILE_PATH = /^\/f\/([\w-]+)$/;

export function App() {
  const current = useStore(account);
  return (
    <Suspense fallback={<Loading />}>
      <Page key={current.state === "signed-in" ? current.user.id : ""} />
    </Suspense>
  );
}

/**
 * Shows the page that the address names. It is made anew for each account, so that nothing of one's
 * pages is left for the next.
 */
function Page() {
  const words = useWords();
  const current = useStore(account);
  const url = new URL(useStore(address), location.origin);
  const path = url.pathname;
  const token = url.hash.slice(1);

  if (current.state === "loading") return <Loading />;
  if (current.state === "failed") {
    return <FailurePage title={words.unreachable} error={current.error} onRetry={loadAccount} />;
  }
  if (current.state === "setup-needed") {
    return <AuthPage path="/setup" token={path === "/setup" ? token : ""} />;
  }
  if (["/join", "/reset", "/link"].includes(path)) return <AuthPage path={path} token={token} />;
  if (path === CONSENT_PATH) return <ConsentPage query={url.search.slice(1)} />;
  const id = documentAt(path);
  const conversationId = CONVERSATION_PATH.exec(path)?.[1];
  const fileId = FILE_PATH.exec(path)?.[1];
  if (!id && !conversationId && !fileId && !["/", "/setup", "/sign-in"].includes(path))
    return <NoPage {...words.notFound} />;
  if (id && current.state !== "signed-out") return <DocumentPage key={id} id={id} />;
  if (fileId && current.state !== "signed-out") return <FilePage key={fileId} id={fileId} />;

  const view = url.searchParams.get("view");
  if (current.state !== "signed-in") {
    if (path === "/sign-in") return <AuthPage path={path} token="" />;
    if (path === "/" && current.state === "guest" && !view) return <GuestPage />;
    return <Redirect to={signInAddress(path === "/setup" ? "/" : path + url.search + url.hash)} />;
  }
  if (conversationId) return <ConversationPage id={conversationId} />;
  if (path !== "/") return <Redirect to={pageAfterSignIn(url.searchParams.get("next"))} />;
  return ADMIN_VIEWS.includes(view ?? "") ? <AdminPage user={current.user} /> : <DocumentsPage />;
}
