import {
  Check,
  FilePlus,
  FolderInput,
  type LucideIcon,
  Reply,
  Tag,
  TextCursorInput,
  Trash2,
} from "lucide-react";
import type { RunAction } from "../../../api/runs";
import { useBilingual } from "../../../i18n/language";
import { useWords } from "../words";
import { type DocumentChanges, standingOf, statusesOf } from "./byDocument";
import { changeWords } from "./changeWords";
import { SettleButton } from "./SettleButton";
import type { Settling, Verb } from "./useSettling";

const ICONS: Record<RunAction["kind"], LucideIcon> = {
  create: FilePlus,
  rename: TextCursorInput,
  move: FolderInput,
  tag: Tag,
  trash: Trash2,
  reply: Reply,
  resolve: Check,
};
const VERBS: Record<RunAction["status"], Exclude<Verb, "reopen">[]> = {
  proposed: ["reject", "accept"],
  applied: ["undo"],
  undone: ["redo"],
  rejected: [],
};

/** Lists what a run does to a document besides its text, each with the ways to settle it alone. */
export function Actions({ document, settling }: { document: DocumentChanges; settling: Settling }) {
  const { edit: labels } = useWords();
  const words = useBilingual(changeWords);
  const { actions } = document;
  const isSeveral = statusesOf(document).length > 1;
  const standing = standingOf(document);
  return actions.map((action, at) => {
    const { id, status, thread_id, comment } = action;
    const startsThread = thread_id !== undefined && thread_id !== actions[at - 1]?.thread_id;
    const continues = thread_id !== undefined && !startsThread;
    return (
      <li key={id} className="action" data-status={status} data-continues={continues}>
        {startsThread && <blockquote>{comment || words.commentGone}</blockquote>}
        <Description action={action} />
        {isSeveral && (
          <footer>
            {status !== standing && <span>{words.actionStatuses[status]}</span>}
            {VERBS[status].map((verb) => (
              <SettleButton
                key={verb}
                verb={verb}
                settling={settling}
                onClick={() => settling.actions(document, verb, [id])}
              >
                {labels[verb]}
              </SettleButton>
            ))}
          </footer>
        )}
      </li>
    );
  });
}

function Description({ action: { kind, text, added = [], removed = [] } }: { action: RunAction }) {
  const { labelled } = useWords();
  const words = useBilingual(changeWords).actions;
  const Icon = ICONS[kind];
  const name = kind === "move" && !text ? words.moveToTop : words[kind];
  return (
    <p>
      <Icon />
      {text || kind === "tag" ? labelled(name) : name}
      {text && <ins>{text}</ins>}
      {removed.map((tag) => (
        <del key={tag}>{tag}</del>
      ))}
      {added.map((tag) => (
        <ins key={tag}>{tag}</ins>
      ))}
    </p>
  );
}
