import type { ListedProject } from "../../../api/projects";
import type { DocumentInfo, Place } from "../../../api/types";
import { useBilingual } from "../../../i18n/language";
import { PlacePicker } from "../PlacePicker";
import { filingWords } from "./filingWords";
import { confirmMove, mayMove, moveAll } from "./moving";
import { someOf } from "./outcome";

interface Props {
  documents: DocumentInfo[];
  projects: ListedProject[];
  onClose: () => void;
}

/** Offers each place that one of the documents at least may go to. */
export default function MoveDocuments({ documents, projects, onClose }: Props) {
  const words = useBilingual(filingWords);

  async function moveTo(to: Place) {
    if (!confirmMove(documents, to, projects)) return;
    await moveAll(documents, to, projects);
    onClose();
  }

  return (
    <PlacePicker
      title={words.moveTitle(someOf(documents))}
      projects={projects}
      allowed={(to) => documents.some((document) => mayMove(document, to, projects))}
      choose={moveTo}
      onClose={onClose}
    />
  );
}
