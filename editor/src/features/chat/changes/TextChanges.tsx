import { LocateFixed } from "lucide-react";
import { useState } from "react";
import type { Edit } from "../../../api/types";
import { IconButton } from "../../../ui/IconButton";
import { Excerpt } from "../../review/Excerpt";
import { changeName, isTemplateOnly } from "../../review/review";
import { TemplateDiff } from "../../template/TemplateDiff";
import { useWords } from "../words";
import { type DocumentChanges, standingOf, statusesOf } from "./byDocument";
import { SettleButton } from "./SettleButton";
import type { Settling } from "./useSettling";

const CHANGES_AT_FIRST = 10;
const CHANGES_PER_CLICK = 50;

interface Props {
  document: DocumentChanges;
  edit: Edit;
  settling: Settling;
  /** Shows a change in the page. */
  reveal?: (name: string) => void;
}

/** Lists the changes of a document's text, each with the ways to settle it alone. */
export function TextChanges({ document, edit, settling, reveal }: Props) {
  const words = useWords().edit;
  const [limit, setLimit] = useState(CHANGES_AT_FIRST);
  const unfit = settling.unfit(document);
  const isSeveral = statusesOf(document).length > 1;
  const standing = standingOf(document);
  const shown = [...edit.changes.entries()].filter(
    ([number]) => number < limit || unfit.includes(number),
  );

  const offer = (verb: "accept" | "reject" | "redo", number: number) =>
    settling.mayEdit(document) && (
      <SettleButton
        verb={verb}
        settling={settling}
        onClick={() =>
          settling.changes(document, edit, verb === "redo" ? "accept" : verb, [number])
        }
      >
        {words[verb]}
      </SettleButton>
    );

  function choices(number: number, status: Edit["status"]) {
    if (status !== "proposed") {
      return status === standing ? null : (
        <footer>
          <span>{words.changeStatuses[status]}</span>
          {status === "undone" && offer("redo", number)}
        </footer>
      );
    }
    const fits = !unfit.includes(number);
    const isInPage = reveal && fits && !isTemplateOnly(edit, number);
    if (fits && !isInPage && !isSeveral) return null;
    return (
      <footer>
        <span className="unfit">{!fits && words.conflict}</span>
        {isInPage && (
          <IconButton
            icon={LocateFixed}
            label={words.show}
            onClick={() => reveal(changeName(edit, number))}
          />
        )}
        {isSeveral && offer("reject", number)}
        {isSeveral && fits && offer("accept", number)}
      </footer>
    );
  }

  return (
    <>
      {shown.map(([number, { status, look, excerpt, diff }]) => (
        <li key={number} data-status={status}>
          {look && <TemplateDiff differences={look} />}
          {excerpt && <Excerpt nodes={excerpt} />}
          {diff.length === 0 && !excerpt && !look && <p>{words.forEditors}</p>}
          {choices(number, status)}
        </li>
      ))}
      {shown.length < edit.changes.length && (
        <li>
          <button type="button" onClick={() => setLimit(limit + CHANGES_PER_CLICK)}>
            {words.more(edit.changes.length - shown.length)}
          </button>
        </li>
      )}
    </>
  );
}
