/** The ways to add a document to the open place. */

import { ChevronDown, FileUp, FolderUp, Plus, Upload } from "lucide-react";
import { api } from "../../api/api";
import type { Template } from "../../api/templates";
import type { Place } from "../../api/types";
import { useWords, words } from "../../core/words";
import { AddFileItem } from "../../features/files/AddFileItem";
import { IMPORTABLE } from "../../features/importing/formats";
import { TemplateCard } from "../../features/template/TemplateCard";
import { IconButton } from "../../ui/IconButton";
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

const importInto = (place: Place) => (sources: (File | FileSystemEntry)[]) =>
  import("../../features/importing/importer")
    .then(({ importAll }) => importAll(sources, place))
    .catch((error: unknown) => notifyError(words().documents.importFailed, error));

export function AddButtons({ place, disabled }: { place: Place; disabled?: boolean }) {
  const labels = useWords().documents;
  const dragging = useFileDrop(importInto(place));
  const pick = () => pickFiles(IMPORTABLE, importInto(place));
  return (
    <>
      <div className="split-button">
        <button type="button" className="button" disabled={disabled} onClick={pick}>
          <Upload />
          {labels.import}
        </button>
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
            onSelect={() => pickFolder(importInto(place))}
          />
          <AddFileItem place={place} />
        </Menu>
      </div>
      <button
        type="button"
        className="button primary"
        disabled={disabled}
        onClick={() => create(place)}
      >
        <Plus />
        {labels.create}
      </button>
      {dragging && <div className="drop-veil">{labels.drop}</div>}
    </>
  );
}

export function Starters({ templates, place }: { templates: Template[]; place: Place }) {
  const { fromTemplate } = useWords().documents;
  return (
    <section className="starters" aria-label={fromTemplate}>
      <h2>{fromTemplate}</h2>
      <div>
        {templates.map((each) => (
          <TemplateCard key={each.id} template={each} onClick={() => create(place, each.id)} />
        ))}
      </div>
    </section>
  );
}
