import { FileText } from "lucide-react";
import type { MouseEvent } from "react";
import type { ListedProject } from "../../api/projects";
import { type DocumentInfo, mayWrite } from "../../api/types";
import { useBilingual } from "../../i18n/language";
import { DocumentActions } from "./DocumentActions";
import { endDrag, startDrag } from "./filing/dragging";
import type { Asked } from "./filing/FilingDialog";
import { filingWords } from "./filing/filingWords";
import type { Selection } from "./filing/selection";
import { Row } from "./Rows";
import { useWords } from "./words";

interface Props {
  document: DocumentInfo;
  projects: ListedProject[];
  moment?: string;
  /** Where it is, if the list has a column for that. */
  place: string | false;
  /** It has changes that this browser has not sent. */
  isUnsaved: boolean;
  /** A guest has none, and neither has someone who is offline: their rows only open. */
  filing?: { selection: Selection; ask: (asked: Asked) => void };
}

const isTouched = () => matchMedia("(pointer: coarse)").matches;

export function DocumentRow({ document, projects, moment, place, isUnsaved, filing }: Props) {
  const words = useWords();
  const { select } = useBilingual(filingWords);
  // A copy that release 0.1 kept has no tags.
  const { id, title, role, owner, pinned, tags = [] } = document;
  const name = title || words.untitled;
  const row = {
    href: `/d/${id}`,
    icon: FileText,
    name,
    place,
    details: [owner],
    pinned,
    moment,
    note: (
      <>
        {isUnsaved && <small className="unsent">{words.offline.unsaved}</small>}
        {!mayWrite(role) && <small>{words.roles[role]}</small>}
        {tags.length > 0 && (
          <span className="tags" title={tags.join(", ")}>
            {tags.map((tag) => (
              <span key={tag}>{tag}</span>
            ))}
          </span>
        )}
      </>
    ),
  };
  if (!filing) return <Row {...row} />;

  const { selection, ask } = filing;
  const isSelected = selection.has(id);

  /** With Shift, or with a finger once a row is selected, the link selects and does not open. */
  function onClickCapture(event: MouseEvent) {
    const selects = event.shiftKey || (selection.documents.length > 0 && isTouched());
    if (!selects || !(event.target as Element).closest("a")) return;
    event.preventDefault();
    event.stopPropagation();
    selection.toggle(id, event.shiftKey);
  }

  return (
    <Row
      {...row}
      item={{
        ...{ "data-id": id, "data-selected": isSelected || undefined },
        onClickCapture,
        onDragStart: (event) =>
          startDrag(event, {
            documents: isSelected ? selection.documents : [document],
            projects,
            ask,
          }),
        onDragEnd: endDrag,
      }}
      before={
        <label className="row-check">
          <input
            type="checkbox"
            aria-label={select(name)}
            checked={isSelected}
            onChange={({ nativeEvent }) =>
              selection.toggle(id, (nativeEvent as globalThis.MouseEvent).shiftKey)
            }
          />
        </label>
      }
    >
      <DocumentActions document={document} projects={projects} ask={ask} />
    </Row>
  );
}
