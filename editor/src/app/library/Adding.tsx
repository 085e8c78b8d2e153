/** The ways to add a document to the open place. */

import { ChevronDown, FileUp, FolderUp, Plus, Upload } from "lucide-react";
import { useState } from "react";
import { api } from "../../api/api";
import type { Template } from "../../api/templates";
import type { Place } from "../../api/types";
import { useWords, words } from "../../core/words";
import { AddFileItem } from "../../features/files/AddFileItem";
import { IMPORTABLE } from "../../features/importing/formats";
import { libraryWords } from "../../features/library/libraryWords";
import { TemplateCard } from "../../features/template/TemplateCard";
import { useBilingual } from "../../i18n/language";
import { Dialog } from "../../ui/Dialog";
import { FoldingButton, IconButton } from "../../ui/IconButton";
import { Menu, MenuItem } from "../../ui/Menu";
import { notifyError } from "../../ui/notices";
import { pickFiles, pickFolder } from "../../ui/pickFiles";
import { navigate } from "../../ui/router";
import { useFileDrop } from "../../ui/useFileDrop";

async function create(place: Place, template?: string) {
  try {
    await navigate(`/d/${(await api.createDocument({ ...place, template })).id}`);
  } catch (error) {
    notifyError(words().documents.createFailed, error);
  }
}

const importInto = (place: Place, name: string) => (sources: (File | FileSystemEntry)[]) =>
  import("../../features/importing/importer")
    .then(({ importAll }) => importAll(sources, place, name))
    .catch((error: unknown) => notifyError(words().documents.importFailed, error));

interface ImportProps {
  place: Place;
  /** The name of that place. */
  name: string;
  disabled?: boolean;
}

export function ImportButton({ place, name, disabled }: ImportProps) {
  const labels = useWords().documents;
  const dragging = useFileDrop(importInto(place, name));
  const pick = () => pickFiles(IMPORTABLE, importInto(place, name));
  return (
    <>
      <div className="split-button">
        <FoldingButton icon={Upload} label={labels.import} disabled={disabled} onClick={pick} />
        <Menu
          align="end"
          trigger={
            <IconButton
              className="button"
              icon={ChevronDown}
              label={labels.importChoices}
              disabled={disabled}
            />
          }
        >
          <MenuItem icon={FileUp} label={labels.importFiles} onSelect={pick} />
          <MenuItem
            icon={FolderUp}
            label={labels.importFolder}
            onSelect={() => pickFolder(importInto(place, name))}
          />
          <AddFileItem place={place} />
        </Menu>
      </div>
      {dragging && <div className="drop-veil">{labels.drop}</div>}
    </>
  );
}

interface StartProps {
  templates: Template[];
  place: Place;
}

/** Shows the button that makes a blank document, and beside it the one that offers templates. */
export function NewButton({ disabled, ...start }: StartProps & { disabled?: boolean }) {
  const labels = useWords().documents;
  const { templates } = useBilingual(libraryWords);
  const [isChoosing, setIsChoosing] = useState(false);
  return (
    <div className="split-button new-document">
      <FoldingButton
        className="button primary folding"
        icon={Plus}
        label={labels.create}
        disabled={disabled}
        onClick={() => create(start.place)}
      />
      <IconButton
        className="button primary"
        icon={ChevronDown}
        label={templates}
        aria-haspopup="dialog"
        disabled={disabled}
        onClick={() => setIsChoosing(true)}
      />
      {isChoosing && (
        <Dialog title={labels.fromTemplate} onClose={() => setIsChoosing(false)}>
          <TemplateCards {...start} />
        </Dialog>
      )}
    </div>
  );
}

/** Offers the templates in a place that holds nothing yet. */
export function Starters(start: StartProps) {
  const { fromTemplate } = useWords().documents;
  return (
    <section className="starters" aria-label={fromTemplate}>
      <h2>{fromTemplate}</h2>
      <TemplateCards {...start} />
    </section>
  );
}

function TemplateCards({ templates, place }: StartProps) {
  return (
    <div className="starter-cards">
      {templates.map((each) => (
        <TemplateCard key={each.id} template={each} onClick={() => create(place, each.id)} />
      ))}
    </div>
  );
}
