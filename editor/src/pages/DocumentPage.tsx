import { useCallback, useEffect, useState } from "react";
import { api } from "../api/api";
import type { DocumentInfo } from "../api/types";
import { Workspace } from "../document/Workspace";
import { useWords } from "../i18n/language";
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
  const [provider, setProvider] = useState<Provider | null>(null);
  useEffect(() => {
    const connected = new Provider(info, webSocketTransport(info.id));
    setProvider(connected);
    return () => connected.destroy();
  }, [info]);
  return provider && <Workspace info={info} provider={provider} />;
}
