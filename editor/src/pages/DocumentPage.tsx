import { useCallback, useEffect, useState } from "react";
import { api } from "../api/api";
import type { DocumentInfo } from "../api/types";
import { Workspace } from "../document/Workspace";
import { useWords } from "../i18n/language";
import { DocumentLook } from "../look/documentLook";
import { FailurePage } from "../shell/PlainPage";
import { useLoaded } from "../shell/useLoaded";
import { Provider } from "../sync/provider";
import { webSocketTransport } from "../sync/transport";

export default function DocumentPage({ id }: { id: string }) {
  const words = useWords();
  const [loaded, reload] = useLoaded(useCallback(() => api.document(id), [id]));
  if (loaded.state === "failed") {
    return <FailurePage title={words.documents.openFailed} error={loaded.error} onRetry={reload} />;
  }
  return loaded.state === "ready" && <ConnectedDocument info={loaded.value} />;
}

function ConnectedDocument({ info }: { info: DocumentInfo }) {
  const [look, setLook] = useState<DocumentLook | null>(null);
  useEffect(() => {
    const provider = new Provider(info, webSocketTransport(info.id));
    const followed = new DocumentLook(info.id, provider);
    setLook(followed);
    return () => {
      followed.destroy();
      provider.destroy();
    };
  }, [info]);
  return look && <Workspace info={info} provider={look.provider} look={look} />;
}
