import { useCallback, useEffect, useState } from "react";
import type { DocumentInfo } from "../../api/types";
import { Rescues } from "../../core/offline/Rescues";
import { hasAccount, session } from "../../core/shell/account";
import { FailurePage, Loading } from "../../core/shell/PlainPage";
import { isWithdrawn, Withdrawn } from "../../features/sharing/Withdrawn";
import { opensSuggesting } from "../../features/suggesting/modeMemory";
import { useWords } from "../../i18n/language";
import { useStore } from "../../state/store";
import { documentInfo } from "../../sync/offline/documentInfo";
import { LocalCopy } from "../../sync/offline/localCopy";
import { Provider } from "../../sync/provider";
import { DocumentLook } from "../../sync/template/documentTemplate";
import { useLoaded } from "../../ui/useLoaded";
import { askAbout, loadDocumentsPage } from "../headStart";
import { Workspace } from "./Workspace";

const LIST_SCRIPT_DELAY_MS = 1000;

export default function DocumentPage({ id }: { id: string }) {
  const words = useWords();
  const [loaded, reload] = useLoaded(
    useCallback(() => (hasAccount() ? documentInfo(session().shelf, id) : askAbout(id)), [id]),
  );
  if (loaded.state === "failed") {
    return (
      <FailurePage title={words.documents.openFailed} error={loaded.error} onRetry={reload}>
        {hasAccount() && <Rescues only={({ info }) => info.id === id} />}
      </FailurePage>
    );
  }
  return loaded.state === "ready" ? (
    <ConnectedDocument info={loaded.value} reopen={reload} />
  ) : (
    <Loading />
  );
}

function ConnectedDocument({ info, reopen }: { info: DocumentInfo; reopen: () => void }) {
  const [look, setLook] = useState<DocumentLook | null>(null);
  useEffect(() => {
    const own = hasAccount() ? session() : null;
    const copying = own
      ? LocalCopy.open(own.shelf, info)
      : Promise.resolve(LocalCopy.inMemory(info));
    const opening = copying.then((copy) => {
      const provider = new Provider(copy);
      // From the first moment, no key may reach the document itself.
      if (opensSuggesting(info.id)) provider.setDraft("opening");
      return new DocumentLook(info.id, provider);
    });
    void opening.then(setLook);
    return () =>
      void opening.then(async (opened) => {
        opened.destroy();
        await opened.provider.destroy();
        await own?.leftovers.sweep();
      });
  }, [info]);
  return look ? <WhileReadable info={info} look={look} reopen={reopen} /> : <Loading />;
}

function WhileReadable(props: { info: DocumentInfo; look: DocumentLook; reopen: () => void }) {
  const { info, look, reopen } = props;
  const { provider } = look;
  // The list opens offline too, so its script is fetched once the document has had its turn.
  useEffect(() => {
    provider
      .whenSynced()
      .then(() => new Promise((later) => setTimeout(later, LIST_SCRIPT_DELAY_MS)))
      .then(loadDocumentsPage)
      .catch((error: unknown) => console.warn("The list's script was not fetched ahead.", error));
  }, [provider]);
  if (isWithdrawn(useStore(provider.standing)))
    return <Withdrawn provider={provider} onRetry={reopen} />;
  return <Workspace info={info} provider={provider} look={look} />;
}
