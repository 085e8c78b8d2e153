import { Files, Folder, FolderClosed } from "lucide-react";
import { useMemo, useState } from "react";
import { libraryChanged } from "../../api/libraryChanges";
import type { ListedProject } from "../../api/projects";
import type { Place } from "../../api/types";
import { useBilingual } from "../../i18n/language";
import { Choices, useChoices } from "../../ui/Choices";
import { Dialog } from "../../ui/Dialog";
import { notifyDone } from "../../ui/notices";
import { search } from "../../ui/searching";
import { useAction } from "../../ui/useAction";
import { changing } from "./changing";
import { libraryWords } from "./libraryWords";
import { alphabetically } from "./order";
import { placeName, placePath } from "./places";

const MOST_SHOWN = 200;

export interface MoveProps {
  name: string;
  from: Place;
  /** It may go to any of these, and to any of their folders. */
  projects: ListedProject[];
  mayLeaveProjects: boolean;
  move: (to: Place) => Promise<unknown>;
  onClose: () => void;
}

const placesIn = (project: ListedProject) =>
  [null, ...project.folders.map(({ id }) => id)]
    .map((folder_id) => ({
      to: { project_id: project.id, folder_id } as Place,
      label: placeName(project, folder_id),
      icon: folder_id ? FolderClosed : Folder,
    }))
    .sort((one, other) => alphabetically(one.label, other.label));

export default function MoveDialog({
  name,
  from,
  projects,
  mayLeaveProjects,
  move,
  onClose,
}: MoveProps) {
  const words = useBilingual(libraryWords);
  const [query, setQuery] = useState("");
  const { run, busy, failure } = useAction();
  const inProjects = useMemo(() => projects.flatMap(placesIn), [projects]);
  const outside = {
    to: { project_id: null, folder_id: null },
    label: words.noProject,
    icon: Files,
  };
  const others = [...inProjects, ...(mayLeaveProjects ? [outside] : [])].filter(
    ({ to }) => placePath(to) !== placePath(from),
  );

  async function moveTo(to: Place, label: string) {
    await move(to);
    onClose();
    libraryChanged();
    notifyDone(words.moved(name, label), () => changing(words.notChanged, move(from)));
  }

  const choices = search(others, query, ({ label }) => [label])
    .slice(0, MOST_SHOWN)
    .map(({ to, label, icon }) => ({
      key: placePath(to),
      label,
      icon,
      choose: () => busy || run(() => moveTo(to, label)),
    }));
  const list = useChoices(choices, query);
  return (
    <Dialog title={words.moveTitle(name)} onClose={onClose}>
      <div className="field destinations">
        <input
          {...list.box}
          aria-label={words.findPlace}
          placeholder={words.findPlace}
          value={query}
          onChange={({ target }) => setQuery(target.value)}
        />
        <Choices list={list} label={words.places} />
        <p className="quiet" aria-live="polite">
          {choices.length === 0 && words.noPlace}
        </p>
      </div>
      {failure}
    </Dialog>
  );
}
