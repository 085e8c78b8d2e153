import { useState } from "react";
import type { ListedProject } from "../../../api/projects";
import type { DocumentInfo, Place } from "../../../api/types";
import { useBilingual } from "../../../i18n/language";
import { ConfirmDialog } from "../../../ui/ConfirmDialog";
import { PlacePicker } from "../PlacePicker";
import { filingWords } from "./filingWords";
import { changingHands, mayMove, moveAll, projectAt } from "./moving";
import { someOf } from "./outcome";

interface Props {
  documents: DocumentInfo[];
  /** The place, if it is chosen already. */
  to?: Place;
  projects: ListedProject[];
  onClose: () => void;
}

/** Offers each place that one of the documents may go to, and asks before any changes hands. */
export default function MoveDocuments({ documents, to, projects, onClose }: Props) {
  const words = useBilingual(filingWords);
  const [picked, setPicked] = useState<Place | null>(null);
  const moveTo = (place: Place) => moveAll(documents, place, projects).then(onClose);

  async function choose(place: Place) {
    if (changingHands(documents, place, projects).length > 0) setPicked(place);
    else await moveTo(place);
  }

  function question(place: Place, onCancel: () => void) {
    const which = someOf(changingHands(documents, place, projects));
    const target = projectAt(place, projects);
    const asked = target ? words.confirmGiving(which, target.name) : words.confirmTaking(which);
    return <ConfirmDialog {...asked} confirm={() => moveTo(place)} onClose={onCancel} />;
  }

  if (to) return question(to, onClose);
  return (
    <>
      <PlacePicker
        title={words.moveTitle(someOf(documents))}
        projects={projects}
        allowed={(place) => documents.some((document) => mayMove(document, place, projects))}
        choose={choose}
        onClose={onClose}
      />
      {picked && question(picked, () => setPicked(null))}
    </>
  );
}
