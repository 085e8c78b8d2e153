import { Download, FolderInput, Tag, Trash2, X } from "lucide-react";
import type { ComponentProps } from "react";
import { library, MOST_AT_ONCE } from "../../../api/library";
import type { ListedProject } from "../../../api/projects";
import { EXPORT_FORMATS, mayWrite } from "../../../api/types";
import { download } from "../../../core/shell/download";
import { language, useBilingual } from "../../../i18n/language";
import { useStore } from "../../../state/store";
import { FoldingButton, IconButton } from "../../../ui/IconButton";
import { Menu, MenuItem, MenuLabel } from "../../../ui/Menu";
import { notify } from "../../../ui/notices";
import { FORMAT_NAMES } from "../../export/formatNames";
import { libraryWords } from "../libraryWords";
import type { Asked } from "./FilingDialog";
import { filingWords } from "./filingWords";
import { isMovable } from "./moving";
import { idsOf } from "./outcome";
import type { Selection } from "./selection";
import { trashAll } from "./trashAll";

interface Props {
  selection: Selection;
  projects: ListedProject[];
  ask: (asked: Asked) => void;
  /** It is given when all the rows are selected, and the list has more than it shows. */
  selectRest?: () => void;
}

/** Offers what can be done to the selected documents: to one of them at least. */
export function SelectionBar({ selection, projects, ask, selectRest }: Props) {
  const words = useBilingual(filingWords);
  const actions = useBilingual(libraryWords);
  const reading = useStore(language);
  const { documents } = selection;
  return (
    <section className="selection-bar" aria-label={words.selection}>
      <strong aria-live="polite">{words.selected(documents.length)}</strong>
      {selectRest && documents.length < MOST_AT_ONCE && (
        <button type="button" className="select-rest" onClick={selectRest}>
          {words.selectRest}
        </button>
      )}
      <Action
        icon={FolderInput}
        label={actions.move}
        refusal={!documents.some((document) => isMovable(document, projects)) && words.noneMovable}
        onClick={() => ask({ dialog: "move", documents })}
      />
      <Action
        icon={Tag}
        label={actions.tags}
        refusal={!documents.some(({ role }) => mayWrite(role)) && words.noneTaggable}
        onClick={() => ask({ dialog: "tags", documents })}
      />
      <Menu trigger={<FoldingButton icon={Download} label={words.download} />}>
        <MenuLabel>{words.zipOf}</MenuLabel>
        {EXPORT_FORMATS.map((format) => (
          <MenuItem
            key={format}
            icon={Download}
            label={FORMAT_NAMES[format][reading]}
            onSelect={() => download(() => library.archive(idsOf(documents), format))}
          />
        ))}
      </Menu>
      <Action
        icon={Trash2}
        label={actions.remove}
        refusal={!documents.some(({ role }) => role === "owner") && words.noneRemovable}
        onClick={() => trashAll(documents)}
      />
      <IconButton icon={X} label={words.clear} onClick={() => selection.set([])} />
    </section>
  );
}

type ActionProps = ComponentProps<typeof FoldingButton> & { refusal: string | false };

/** Shows a button. With a `refusal` it is greyed out, and says why under a pointer or if pressed. */
function Action({ refusal, ...button }: ActionProps) {
  if (!refusal) return <FoldingButton {...button} />;
  const tell = () => notify({ tone: "warning", title: refusal, lines: [] });
  return <FoldingButton {...button} aria-disabled title={refusal} onClick={tell} />;
}
