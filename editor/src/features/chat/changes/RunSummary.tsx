import { Files } from "lucide-react";
import { useBilingual } from "../../../i18n/language";
import { useWords } from "../words";
import { type DocumentChanges, isNew, standingOf, statusesOf } from "./byDocument";
import { changeWords } from "./changeWords";
import { DocumentName } from "./DocumentName";

const ORDER = ["applied", "created", "partly", "proposed", "undone", "rejected"] as const;

/** Gives a line such as "5 documents: 1 applied, 4 waiting". No change that is made counts as waiting. */
export function useTally(documents: DocumentChanges[]): string {
  const { labelled } = useWords();
  const words = useBilingual(changeWords);
  const standings = documents.map((document) => {
    const standing = standingOf(document);
    if (standing === "applied" && isNew(document)) return "created";
    return standing === "proposed" && statusesOf(document).includes("applied")
      ? "partly"
      : standing;
  });
  const counts = ORDER.flatMap((wanted) => {
    const count = standings.filter((standing) => standing === wanted).length;
    return count > 0 ? words.standings[wanted](count) : [];
  });
  return labelled(words.documents(documents.length)) + counts.join(", ");
}

/** Stands in the thread for changes that are too many to show there. */
export function RunSummary(props: { documents: DocumentChanges[]; onReview: () => void }) {
  const { documents, onReview } = props;
  const words = useBilingual(changeWords);
  const waits = documents.some((document) => standingOf(document) === "proposed");
  return (
    <section className="edit-card run-summary">
      <header>
        <Files />
        <strong>{useTally(documents)}</strong>
        <div>
          <button
            type="button"
            className={waits ? "button small primary" : "button small"}
            aria-haspopup="dialog"
            onClick={onReview}
          >
            {words.review}
          </button>
        </div>
      </header>
      {documents.filter(isNew).map((document) => (
        <DocumentName key={document.id} document={document} />
      ))}
    </section>
  );
}
