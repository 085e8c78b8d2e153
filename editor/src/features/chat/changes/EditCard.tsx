import { FilePlus, PencilLine } from "lucide-react";
import { explain } from "../../../i18n/explain";
import { useBilingual } from "../../../i18n/language";
import { ErrorText } from "../../../ui/useAction";
import { useWords } from "../words";
import { Actions } from "./Actions";
import {
  type DocumentChanges,
  isInTrash,
  isNew,
  partsWith,
  standingOf,
  statusesOf,
} from "./byDocument";
import { changeWords } from "./changeWords";
import { DocumentName } from "./DocumentName";
import { SettleButton } from "./SettleButton";
import { TextChanges } from "./TextChanges";
import type { Settling, Verb } from "./useSettling";

interface Props {
  document: DocumentChanges;
  settling: Settling;
  /** In the review screen, each card is named first, and always says why it waits. */
  isOneOfMany?: boolean;
  /** A reason to wait that is given above the card, for the whole run. */
  reasonGiven?: string;
  /** Shows a change in the page. */
  reveal?: (name: string) => void;
}

/**
 * Shows what a run really changed or would change in one document, and the ways to take it, leave
 * it or take it back.
 */
export function EditCard({ document, settling, isOneOfMany = false, reasonGiven, reveal }: Props) {
  const { reopen } = useBilingual(changeWords);
  const words = useWords().edit;
  const { edit, actions, isOpen } = document;
  const { refusal } = settling;
  const standing = standingOf(document);
  const statuses = statusesOf(document);
  const isSeveral = statuses.length > 1;
  const isOnlyNew = isNew(document) && !isSeveral;
  const waiting = statuses.filter((status) => status === "proposed").length;
  const mayPublish =
    edit?.reason === "private_source" && edit.changes.every(({ status }) => status === "proposed");

  const offer = (verb: Verb, label: string, disabled = false) =>
    settling.offers([document], verb) && (
      <SettleButton
        verb={verb}
        settling={settling}
        disabled={disabled}
        onClick={() => settling.document(document, verb)}
      >
        {label}
      </SettleButton>
    );

  // In the review screen, "all" means all the documents.
  const saysAll = isSeveral && !isOneOfMany;
  const nothingFits = settling.unfit(document).length === waiting;
  return (
    <section className="edit-card" data-status={standing} data-document={document.id}>
      {isOneOfMany && <DocumentName document={document} />}
      <header>
        {isNew(document) ? <FilePlus /> : <PencilLine />}
        <Status document={document} />
        <div>
          {offer("reopen", reopen)}
          {offer("undo", words.undo)}
          {standing === "undone" && offer("redo", words.redo)}
          {offer("reject", saysAll ? words.rejectAll : words.reject)}
          {offer("accept", saysAll ? words.acceptAll : words.accept, nothingFits)}
        </div>
      </header>
      {!isOneOfMany && (!isOpen || isInTrash(document)) && <DocumentName document={document} />}
      <Reasons document={document} isAlwaysSaid={isOneOfMany} given={reasonGiven} />
      {edit && mayPublish && (
        <SettleButton
          verb="publish"
          settling={settling}
          onClick={() => settling.changes(document, edit, "publish")}
        >
          {words.publish}
        </SettleButton>
      )}
      {refusal?.documentId === document.id && <ErrorText>{explain(refusal.error)}</ErrorText>}
      {!isOnlyNew && (
        <ol className="diff">
          {edit && (
            <TextChanges document={document} edit={edit} settling={settling} reveal={reveal} />
          )}
          {actions.length > 0 && <Actions document={document} settling={settling} />}
        </ol>
      )}
    </section>
  );
}

function Status({ document }: { document: DocumentChanges }) {
  const { edit: ofEdits } = useWords();
  const words = useBilingual(changeWords);
  const standing = standingOf(document);
  const statuses = statusesOf(document);
  const count = (wanted: string) => statuses.filter((status) => status === wanted).length;
  if (standing === "partly" || (standing === "proposed" && count("applied") > 0)) {
    return (
      <strong>
        {words.someApplied(count("applied"), statuses.length)}
        {standing === "proposed" && <small>{words.standings.proposed(count("proposed"))}</small>}
      </strong>
    );
  }
  const names = document.edit ? ofEdits.statuses : words.actionStatuses;
  return (
    <strong>
      {isNew(document) ? words.created : names[standing]}
      {statuses.length > 1 && <small>{ofEdits.count(statuses.length)}</small>}
    </strong>
  );
}

/** Says why the document's changes wait. Only a reason to look twice is a warning. */
function Reasons(props: { document: DocumentChanges; isAlwaysSaid: boolean; given?: string }) {
  const { document, isAlwaysSaid, given } = props;
  const { reasons } = useWords().edit;
  const words = useBilingual(changeWords);
  const waiting = partsWith(document, "proposed");
  const hasReply = waiting.some((part) => "kind" in part && part.kind === "reply");
  return [...new Set(waiting.map(({ reason }) => reason ?? "review"))].map((reason) => {
    const review = hasReply ? words.inYourName : isAlwaysSaid && words.waits;
    const text = reason === "review" ? review : reasons[reason];
    const isRoutine = reason === "review" || reason === "other_document";
    return (
      text &&
      reason !== given && (
        <p key={reason} className={isRoutine ? "routine-reason" : "turn-notice"}>
          {text}
        </p>
      )
    );
  });
}
