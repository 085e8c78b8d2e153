import { hasAccount } from "../../core/account/account";
import { RescueButtons } from "../../core/offline/Rescues";
import { rescue } from "../../core/offline/rescue";
import { useLeaveWarning } from "../../core/offline/useLeaveWarning";
import { PlainPage } from "../../core/shell/PlainPage";
import { useStore } from "../../state/store";
import type { Provider } from "../../sync/provider";
import type { SyncStatus } from "../../sync/status";
import { Link, mayLeave, usePageTitle } from "../../ui/router";
import { useWords } from "./words";

/**
 * Says whether this person may no longer read the document. A guest has no session: what ends is
 * their last link.
 */
export const isWithdrawn = ({ stop }: SyncStatus) =>
  stop === "no_access" || (stop === "signed_out" && !hasAccount());

/** Stands in for a document that may no longer be read, and offers what was typed and not saved. */
export function Withdrawn({ provider, onRetry }: { provider: Provider; onRetry: () => void }) {
  const { share, saving, errors, retry, documents } = useWords();
  const { unsaved } = useStore(provider.status);
  usePageTitle(share.withdrawn);
  useLeaveWarning(provider);
  return (
    <PlainPage>
      <main className="card" role="alert">
        <h1>{share.withdrawn}</h1>
        <p className="quiet">{hasAccount() ? share.whyWithdrawn : errors.bad_link}</p>
        {unsaved && (
          <>
            <p>{saving.stranded}</p>
            <div className="row">
              <RescueButtons
                prepare={() => rescue(provider.copy)}
                discard={() => provider.discard().then(() => location.assign("/"))}
              />
            </div>
          </>
        )}
        {hasAccount() && (
          <div className="row">
            <Link href="/" className="button primary">
              {documents.all}
            </Link>
            <button
              type="button"
              className="button"
              onClick={async () => (await mayLeave()) && onRetry()}
            >
              {retry}
            </button>
          </div>
        )}
      </main>
    </PlainPage>
  );
}
