import { LinkPage } from "./LinkPage";
import { SetupPage } from "./SetupPage";
import { SignInPage } from "./SignInPage";
import { TicketPage } from "./TicketPage";

/** Shows the pages that let someone in. A secret comes in the fragment, which no server sees. */
export default function AuthPage({ path, token }: { path: string; token: string }) {
  if (path === "/setup") return <SetupPage token={token} />;
  if (path === "/link") return <LinkPage key={token} token={token} />;
  if (path === "/sign-in") return <SignInPage />;
  return <TicketPage key={token} kind={path === "/join" ? "join" : "reset"} token={token} />;
}
