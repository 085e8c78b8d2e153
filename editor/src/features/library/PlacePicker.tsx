import { Files, Folder, FolderClosed } from "lucide-react";
import { useMemo, useState } from "react";
import type { ListedProject } from "../../api/projects";
import type { Place } from "../../api/types";
import { useBilingual } from "../../i18n/language";
import { Choices, useChoices } from "../../ui/Choices";
import { Dialog } from "../../ui/Dialog";
import { search } from "../../ui/searching";
import { useAction } from "../../ui/useAction";
import { libraryWords } from "./libraryWords";
import { alphabetically } from "./order";
import { placeName, placePath } from "./places";

const MOST_SHOWN = 200;

interface Props {
  title: string;
  /** It offers these, their folders and "No project", as far as they are `allowed`. */
  projects: ListedProject[];
  allowed: (place: Place) => boolean;
  /** A failure that it throws shows in the dialog. */
  choose: (place: Place, label: string) => Promise<unknown>;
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

/** Shows a dialog in which a project or a folder is found by its name. */
export function PlacePicker({ title, projects, allowed, choose, onClose }: Props) {
  const words = useBilingual(libraryWords);
  const [query, setQuery] = useState("");
  const { run, busy, failure } = useAction();
  const inProjects = useMemo(() => projects.flatMap(placesIn), [projects]);
  const outside = {
    to: { project_id: null, folder_id: null },
    label: words.noProject,
    icon: Files,
  };
  const others = [...inProjects, outside].filter(({ to }) => allowed(to));
  const choices = search(others, query, ({ label }) => [label])
    .slice(0, MOST_SHOWN)
    .map(({ to, label, icon }) => ({
      key: placePath(to),
      label,
      icon,
      choose: () => busy || run(() => choose(to, label)),
    }));
  const list = useChoices(choices, query);
  return (
    <Dialog title={title} onClose={onClose}>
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
