import { useEffect, useState } from "react";
import { askAbout } from "../../api/earlyDocument";
import type { DocumentInfo } from "../../api/types";
import { hasAccount, session } from "../../core/account/account";
import type { OpenDocument } from "../../core/context";
import { Rescues } from "../../core/offline/Rescues";
import { registerEditorFeatures } from "../../core/registry/editorRegistry";
import { FailurePage, Loading } from "../../core/shell/PlainPage";
import { useWords } from "../../core/words";
import { isWithdrawn, Withdrawn } from "../../features/sharing/Withdrawn";
import { useStore } from "../../state/store";
import { documentInfo } from "../../sync/offline/documentInfo";
import { LocalCopy } from "../../sync/offline/localCopy";
import { Provider } from "../../sync/provider";
import { DocumentTemplate } from "../../sync/template/documentTemplate";
import { useLoaded } from "../../ui/useLoaded";
import { EDITOR_FEATURES } from "../features/editor";
import { loadDocumentsPage } from "../library/loadPage";
import { Workspace } from "./Workspace";

registerEditorFeatures(EDITOR_FEATURES);

const LIST_SCRIPT_DELAY_MS = 1000;

export default function DocumentPage({ id }: { id: string }) {
  const words = useWords();
  const [loaded, reload] = useLoaded(["document", id], () =>
    hasAccount() ? documentInfo(session().copyStore, id) : askAbout(id),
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

/** Opens this browser's copy of a document, and starts keeping it in step with the server. */
async function open(info: DocumentInfo): Promise<OpenDocument> {
  const copy = hasAccount()
    ? await LocalCopy.open(session().copyStore, info)
    : LocalCopy.inMemory(info);
  const provider = new Provider(copy);
  const opened = { info, provider, template: new DocumentTemplate(info.id, provider) };
  for (const feature of EDITOR_FEATURES) feature.prepare?.(opened);
  return opened;
}

function ConnectedDocument({ info, reopen }: { info: DocumentInfo; reopen: () => void }) {
  const [opened, setOpened] = useState<OpenDocument | null>(null);
  useEffect(() => {
    const leftovers = hasAccount() ? session().leftovers : null;
    const opening = open(info);
    void opening.then(setOpened);
    async function close({ template, provider }: OpenDocument) {
      template.destroy();
      await provider.destroy();
      await leftovers?.sweep();
    }
    return () => void opening.then(close);
  }, [info]);
  return opened ? <WhileReadable opened={opened} reopen={reopen} /> : <Loading />;
}

/** Shows the document for as long as this person may read it. */
function WhileReadable({ opened, reopen }: { opened: OpenDocument; reopen: () => void }) {
  const { provider } = opened;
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
  return <Workspace opened={opened} />;
}
