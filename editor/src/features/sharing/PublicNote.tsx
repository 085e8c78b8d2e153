import { Globe } from "lucide-react";
import { publicationOf } from "../../api/publishing";
import { useBilingual } from "../../i18n/language";
import { LoadFailure } from "../../ui/LoadFailure";
import { useLoaded } from "../../ui/useLoaded";
import { shareWords } from "./strings/dialog";

/** Says that the document is on a published site, where anyone can read it. If not, it is empty. */
export function PublicNote({ documentId }: { documentId: string }) {
  const words = useBilingual(shareWords);
  const [loaded, reload] = useLoaded(["publication", documentId], () => publicationOf(documentId), {
    refetchOnWindowFocus: true,
  });
  if (loaded.state !== "ready") return <LoadFailure of={loaded} onRetry={reload} />;
  if (!loaded.value.path) return null;
  return (
    <div className="aside-note" role="note">
      <p>
        <strong>{words.isPublic}</strong> {words.whyPublic}
      </p>
      <a className="button" href={loaded.value.path} target="_blank" rel="noreferrer">
        <Globe />
        {words.seePublic}
      </a>
    </div>
  );
}
