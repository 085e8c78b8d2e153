import { useEffect, useRef, useState } from "react";
import type { Notice } from "../../../api/types";
import { explain } from "../../../i18n/explain";
import { language, useBilingual } from "../../../i18n/language";
import { Dialog } from "../../../ui/Dialog";
import { ErrorText } from "../../../ui/useAction";
import { useWords } from "../words";
import { type DocumentChanges, isHeld, partsWith } from "./byDocument";
import { changeWords } from "./changeWords";
import { EditCard } from "./EditCard";
import { OutOfReach } from "./OutOfReach";
import { useTally } from "./RunSummary";
import { SettleButton } from "./SettleButton";
import type { Settling, Verb } from "./useSettling";

/** These notices say why a run's changes wait with the reason `incomplete`. */
const OF_UNFINISHED_WORK: Notice["code"][] = ["changes_refused", "limit_reached"];

interface Props {
  documents: DocumentChanges[];
  /** What the run said of itself, such as that it did not finish. */
  notices: Notice[];
  outOfReach: number;
  settling: Settling;
  onClose: () => void;
}

/** Shows all of a run's changes, to be settled together or one by one. */
export function ReviewScreen({ documents, notices, outOfReach, settling, onClose }: Props) {
  const { chat, edit } = useWords();
  const words = useBilingual(changeWords);
  const list = useRef<HTMLDivElement>(null);
  const { refusal } = settling;
  const found = notices.find(({ code }) => code === "occurrences");
  const tally = useTally(documents);
  const isExplained = notices.some(({ code }) => OF_UNFINISHED_WORK.includes(code));
  const unfinished = documents.filter((document) =>
    partsWith(document, "proposed").some(({ reason }) => reason === "incomplete"),
  );
  const isSaidOnce = isExplained || unfinished.length > 1;

  useEffect(() => {
    const card = list.current?.querySelector(`[data-document="${refusal?.documentId}"]`);
    card?.querySelector("[role=alert]")?.scrollIntoView({ block: "center" });
  }, [refusal]);

  return (
    <Dialog title={words.title} onClose={onClose} focusesTitle>
      <p className="quiet" aria-live="polite">
        {found && words.found(found.count)} {tally}
      </p>
      <OutOfReach count={outOfReach} />
      <div className="run-review" ref={list} tabIndex={-1}>
        {notices
          .filter((notice) => notice !== found)
          .map(({ code, count }) => (
            <p key={code} className="turn-notice">
              {chat.notices[code](count)}
            </p>
          ))}
        {isSaidOnce && !isExplained && <p className="turn-notice">{edit.reasons.incomplete}</p>}
        {documents.map((document) => (
          <EditCard
            key={document.id}
            document={document}
            settling={settling}
            isOneOfMany
            reasonGiven={isSaidOnce ? "incomplete" : undefined}
          />
        ))}
      </div>
      {refusal && !refusal.documentId && <ErrorText>{explain(refusal.error)}</ErrorText>}
      <Decisions documents={documents} settling={settling} />
    </Dialog>
  );
}

/** Offers what can be done to all the documents at once. Private text takes a second look. */
function Decisions({ documents, settling }: Pick<Props, "documents" | "settling">) {
  const { edit, cancel, untitled } = useWords();
  const words = useBilingual(changeWords);
  const [toConfirm, setToConfirm] = useState<string[] | null>(null);
  const { retry } = settling.refusal ?? {};
  const among = (ids: string[]) => documents.filter(({ id }) => ids.includes(id));
  const confirming = among(toConfirm ?? []);
  const held = confirming.filter(isHeld);

  function decide(chosen: DocumentChanges[], verb: Verb) {
    if (verb === "accept" && chosen.some(isHeld)) setToConfirm(chosen.map(({ id }) => id));
    else void settling.together(chosen, verb);
  }

  const offer = (verb: Verb, label: string, chosen = documents) =>
    settling.offers(chosen, verb) && (
      <SettleButton verb={verb} settling={settling} onClick={() => decide(chosen, verb)}>
        {label}
      </SettleButton>
    );

  if (held.length > 0) {
    const titles = new Intl.ListFormat(language.get()).format(
      held.map(({ title }) => words.quoted(title || untitled)),
    );
    const confirm = () => {
      setToConfirm(null);
      void settling.together(confirming, "accept");
    };
    return (
      <footer key="confirming" className="run-decisions">
        <p className="turn-notice" role="alert">
          {words.holdsPrivateText(titles)}
        </p>
        <button type="button" className="button small" onClick={() => setToConfirm(null)}>
          {cancel}
        </button>
        <SettleButton verb="accept" settling={settling} onClick={confirm}>
          {words.acceptAnyway}
        </SettleButton>
      </footer>
    );
  }
  const orOthers = (verb: Verb, label: string) =>
    retry?.verb === verb ? offer(verb, words.others[verb], among(retry.ids)) : offer(verb, label);
  return (
    <footer className="run-decisions">
      {orOthers("reopen", words.reopenAll)}
      {orOthers("undo", words.undoAll)}
      {orOthers("redo", words.redoAll)}
      {orOthers("reject", edit.rejectAll)}
      {orOthers("accept", edit.acceptAll)}
    </footer>
  );
}
