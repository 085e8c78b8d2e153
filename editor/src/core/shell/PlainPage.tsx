import { type ReactNode, useEffect } from "react";
import { explain } from "../../i18n/explain";
import { Link, usePageTitle } from "../../ui/router";
import { isSignedOut, loadAccount } from "../account/account";
import { useWords } from "../words";
import { AccountMenu } from "./AccountMenu";
import logo from "./logo.svg";

/** Shows the frame of every page but a document's. `inBar` goes in its top bar. */
export function PlainPage({ inBar, children }: { inBar?: ReactNode; children: ReactNode }) {
  return (
    <div className="plain-page">
      <header className="top-bar">
        <Link href="/" className="brand">
          <img src={logo} alt="" width={26} height={26} />
          <span>Coscribe</span>
        </Link>
        {inBar}
        <AccountMenu />
      </header>
      {children}
    </div>
  );
}

/** Says that something is loading, after a delay, so that quick work shows nothing at all. */
export function Loading() {
  return <p className="quiet loading">{useWords().loading}</p>;
}

interface FailureProps {
  title: string;
  error: unknown;
  onRetry: () => void;
  children?: ReactNode;
}

export function FailurePage(props: FailureProps) {
  const words = useWords();
  usePageTitle(props.title);
  // Only here, where no unsaved text is on screen, does an ended session lead to the sign-in page.
  useEffect(() => {
    if (isSignedOut(props.error)) void loadAccount();
  }, [props.error]);
  return (
    <PlainPage>
      {props.children}
      <main className="card" role="alert">
        <h1>{props.title}</h1>
        <p className="quiet">{explain(props.error)}</p>
        <div className="row">
          <button type="button" className="button primary" onClick={props.onRetry}>
            {words.retry}
          </button>
          <a className="button" href="/">
            {words.documents.all}
          </a>
        </div>
      </main>
    </PlainPage>
  );
}
