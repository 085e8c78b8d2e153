import "./backlinks.css";
import { FileText } from "lucide-react";
import { documentLinks } from "../../api/documentLinks";
import { useBilingual } from "../../i18n/language";
import { Dialog } from "../../ui/Dialog";
import { LoadFailure } from "../../ui/LoadFailure";
import { closeView, Link } from "../../ui/router";
import { useLoaded } from "../../ui/useLoaded";
import { backlinkWords } from "./strings/backlinks";
import { useWords } from "./words";

const PAUSE_MS = 1000;

/** Lists the documents that link to this one. It asks again until the server has read them all. */
export default function BacklinksDialog({ id }: { id: string }) {
  const words = useBilingual(backlinkWords);
  const { untitled } = useWords();
  const [loaded, reload] = useLoaded(["backlinks", id], () => documentLinks.backlinks(id), {
    refetchInterval: ({ state }) => (state.data?.behind ? PAUSE_MS : false),
  });
  const found = loaded.state === "ready" ? loaded.value : null;
  const isLooking = loaded.state === "loading" || !!found?.behind;
  return (
    <Dialog title={words.title} onClose={() => closeView("dialog")}>
      <LoadFailure of={loaded} onRetry={reload} />
      {!!found?.documents.length && (
        <ul className="backlinks">
          {found.documents.map((document) => (
            <li key={document.id}>
              <Link href={`/d/${document.id}`}>
                <FileText />
                {document.title || untitled}
              </Link>
            </li>
          ))}
        </ul>
      )}
      {isLooking && <p className="quiet">{words.looking}</p>}
      {!isLooking && found?.documents.length === 0 && <p className="quiet">{words.none}</p>}
    </Dialog>
  );
}
