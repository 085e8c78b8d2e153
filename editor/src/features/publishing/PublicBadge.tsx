import { Globe } from "lucide-react";
import { useEffect, useState } from "react";
import { publicationOf } from "../../api/publishing";
import { hasAccount } from "../../core/account/account";
import type { BarProps } from "../../core/registry/editorFeature";
import { Problem } from "../../i18n/problem";
import { useStore } from "../../state/store";
import type { Provider } from "../../sync/provider";
import { notifyError } from "../../ui/notices";
import { useWords, words } from "./words";
import "./badge.css";

/** Says that anyone can read the open document, and leads to its page on the site. */
export function PublicBadge({ opened: { provider, info } }: BarProps) {
  const { isPublic, whyPublic } = useWords().publishing;
  const path = usePublicPath(provider, info.project?.id);
  return (
    path && (
      <a className="public-badge" href={path} target="_blank" rel="noreferrer" title={whyPublic}>
        <Globe />
        <span>{isPublic}</span>
      </a>
    )
  );
}

/** Gives the document's public address as the server last told it, which holds offline too. */
function usePublicPath(provider: Provider, projectId: string | undefined): string | null {
  const [path, setPath] = useState<string | null>(null);
  const connections = useStore(provider.news.connections);
  const news = useStore(provider.news.publications);
  useEffect(() => {
    if (connections + news === 0 || !hasAccount()) return;
    let isCurrent = true;
    publicationOf(provider.copy.info.id).then(
      (publication) => isCurrent && setPath(publication.path),
      (error: unknown) => {
        // Without the server or the access, the page says so, and asks again when they are back.
        const isExplained = error instanceof Problem && error.status < 500;
        if (isCurrent && !isExplained) notifyError(words().publishing.notChecked, error);
      },
    );
    return () => {
      isCurrent = false;
    };
  }, [provider, connections, news, projectId]);
  return path;
}
