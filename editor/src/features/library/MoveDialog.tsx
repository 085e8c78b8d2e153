import { libraryChanged } from "../../api/libraryChanges";
import type { ListedProject } from "../../api/projects";
import type { Place } from "../../api/types";
import { useBilingual } from "../../i18n/language";
import { notifyDone } from "../../ui/notices";
import { changing } from "./changing";
import { libraryWords } from "./libraryWords";
import { PlacePicker } from "./PlacePicker";
import { placePath } from "./places";

export interface MoveProps {
  name: string;
  from: Place;
  /** It may go to any of these, and to any of their folders. */
  projects: ListedProject[];
  mayLeaveProjects: boolean;
  move: (to: Place) => Promise<unknown>;
  onClose: () => void;
}

/** Moves one thing that is not a document, such as a folder or a conversation. */
export default function MoveDialog(props: MoveProps) {
  const { name, from, projects, mayLeaveProjects, move, onClose } = props;
  const words = useBilingual(libraryWords);

  async function moveTo(to: Place, label: string) {
    await move(to);
    onClose();
    libraryChanged();
    notifyDone(words.moved(name, label), () => changing(words.notChanged, move(from)));
  }

  return (
    <PlacePicker
      title={words.moveTitle(name)}
      projects={projects}
      allowed={(to) => placePath(to) !== placePath(from) && (mayLeaveProjects || !!to.project_id)}
      choose={moveTo}
      onClose={onClose}
    />
  );
}
