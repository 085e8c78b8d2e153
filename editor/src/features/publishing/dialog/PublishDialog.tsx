import { useRef } from "react";
import type { ListedProject } from "../../../api/projects";
import { useBilingual } from "../../../i18n/language";
import { Dialog } from "../../../ui/Dialog";
import { LoadFailure } from "../../../ui/LoadFailure";
import { useLoaded } from "../../../ui/useLoaded";
import { dialogWords } from "../strings/dialog";
import { useWords } from "../words";
import { SiteForm } from "./SiteForm";
import { loadStored } from "./useSiteDraft";
import "./dialog.css";

interface Props {
  project: ListedProject;
  onClose: () => void;
}

export default function PublishDialog({ project, onClose }: Props) {
  const words = useBilingual(dialogWords);
  const { loading } = useWords();
  const [stored, reload] = useLoaded(["site to edit", project.id], () => loadStored(project.id));
  const isChanged = useRef(false);

  function close() {
    if (!isChanged.current || confirm(words.confirmDiscard)) onClose();
  }

  return (
    <Dialog title={words.title(project.name)} intro={words.intro} onClose={close}>
      <div className="publishing">
        {stored.state === "loading" && <p className="quiet">{loading}</p>}
        <LoadFailure of={stored} onRetry={reload} />
        {stored.state === "ready" && (
          <SiteForm project={project} first={stored.value} isChangedRef={isChanged} />
        )}
      </div>
    </Dialog>
  );
}
