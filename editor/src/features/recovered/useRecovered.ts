import { useEffect, useState } from "react";
import { type Recovered, recoveredTexts } from "../../api/recovered";
import { Problem } from "../../i18n/problem";
import { useStore } from "../../state/store";
import type { Provider } from "../../sync/provider";
import { notifyError } from "../../ui/notices";
import { words } from "./words";

/** Gives this person's recovered text in the open document, as the server last listed it. */
export function useRecovered(provider: Provider): Recovered[] {
  const [texts, setTexts] = useState<Recovered[]>([]);
  const connections = useStore(provider.news.connections);
  const news = useStore(provider.news.recoveries);
  useEffect(() => {
    if (connections + news === 0) return;
    let isCurrent = true;
    recoveredTexts.list(provider.copy.info.id).then(
      ({ recovered }) => isCurrent && setTexts(recovered),
      (error: unknown) => {
        // Without the server or the access, the page says so, and asks again when they are back.
        const isExplained = error instanceof Problem && (error.status ?? 0) < 500;
        if (isCurrent && !isExplained) notifyError(words().recovered.notLoaded, error);
      },
    );
    return () => {
      isCurrent = false;
    };
  }, [provider, connections, news]);
  return texts;
}
