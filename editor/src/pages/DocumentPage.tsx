import { useCallback, useEffect, useState } from "react";
import type { DocumentInfo } from "../api/types";
import { Workspace } from "../document/Workspace";
import { useWords } from "../i18n/language";
import { DocumentLook } from "../look/documentLook";
import { documentInfo } from "../offline/documentInfo";
import { LocalCopy } from "../offline/localCopy";
import { Rescues } from "../offline/Rescues";
import { session } from "../shell/account";
import { FailurePage, Loading } from "../shell/PlainPage";
import { useLoaded } from "../shell/useLoaded";
import { Provider } from "../sync/provider";

export default function DocumentPage({ id }: { id: string }) {
  const words = useWords();
  const [loaded, reload] = useLoaded(useCallback(() => documentInfo(session().shelf, id), [id]));
  if (loaded.state === "failed") {
    return (
      <FailurePage title={words.documents.openFailed} error={loaded.error} onRetry={reload}>
        <Rescues only={({ info }) => info.id === id} />
      </FailurePage>
    );
  }
  return loaded.state === "ready" ? <ConnectedDocument info={loaded.value} /> : <Loading />;
}

function ConnectedDocument({ info }: { info: DocumentInfo }) {
  const [look, setLook] = useState<DocumentLook | null>(null);
  useEffect(() => {
    const { shelf, leftovers } = session();
    const opening = LocalCopy.open(shelf, info).then(
      (copy) => new DocumentLook(info.id, new Provider(copy)),
    );
    void opening.then(setLook);
    return () =>
      void opening.then(async (opened) => {
        opened.destroy();
        await opened.provider.destroy();
        await leftovers.sweep();
      });
  }, [info]);
  return look ? <Workspace info={info} provider={look.provider} look={look} /> : <Loading />;
}
