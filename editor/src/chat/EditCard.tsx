import { LocateFixed, PencilLine } from "lucide-react";
import { createElement, useState } from "react";
import type { DiffPart, Edit, EditAction } from "../api/types";
import { useWords } from "../i18n/language";
import { changeName, isLookAlone } from "../review/review";
import { useStore } from "../shell/store";
import { numbersWith } from "../sync/editSteps";
import { maySettle } from "../sync/provider";
import { IconButton } from "../ui/IconButton";
import { useAction } from "../ui/useAction";
import type { Conversation } from "./conversation";
import { LookDiff } from "./LookDiff";

const CHANGES_AT_FIRST = 10;
const CHANGES_PER_CLICK = 50;
const TAGS = { same: "span", removed: "del", added: "ins" };

function diffPart({ op, text }: DiffPart) {
  const standsApart = op !== "same" && text.trim().includes("\n");
  return standsApart
    ? createElement(TAGS[op], { className: "lines" }, text.trim())
    : createElement(TAGS[op], null, text);
}

/** Children are spread, so that their order is their identity. */
export const diffText = (diff: DiffPart[]) => createElement("p", null, ...diff.map(diffPart));

/** What an edit really changed or would change, and the ways to take it, leave it or take it back. */
export function EditCard({ edit, conversation }: { edit: Edit; conversation: Conversation }) {
  const words = useWords().edit;
  const { edits, review, provider } = conversation;
  const writable = maySettle(useStore(provider.standing));
  const conflicts = new Set(useStore(review.items).flatMap(({ name, fits }) => (fits ? [] : name)));
  const { run, busy, failure } = useAction();
  const [shown, setShown] = useState(CHANGES_AT_FIRST);
  const { status, reason, changes } = edit;
  const proposed = numbersWith(edit, "proposed");
  const fitting = proposed.filter((number) => !conflicts.has(changeName(edit, number)));
  const isSeveral = changes.length > 1;

  const offer = (label: string, action: EditAction, only?: number[]) =>
    writable && (
      <button
        type="button"
        className={`button small ${action}`}
        disabled={busy || only?.length === 0}
        onClick={() => run(() => edits.settle(edit.id, action, only))}
      >
        {label}
      </button>
    );

  function choices(number: number) {
    const own = changes[number]?.status ?? status;
    if (own !== "proposed") {
      return own === status ? null : (
        <footer>
          <span>{words.changeStatuses[own]}</span>
          {own === "undone" && offer(words.redo, "accept", [number])}
        </footer>
      );
    }
    const name = changeName(edit, number);
    const fits = !conflicts.has(name);
    const isInPage = fits && !isLookAlone(edit, number);
    if (fits && !isInPage && !isSeveral) return null;
    return (
      <footer>
        <span>{!fits && words.conflict}</span>
        {isInPage && (
          <IconButton icon={LocateFixed} label={words.show} onClick={() => review.reveal(name)} />
        )}
        {isSeveral && offer(words.reject, "reject", [number])}
        {isSeveral && fits && offer(words.accept, "accept", [number])}
      </footer>
    );
  }

  return (
    <section className="edit-card" data-status={status}>
      <header>
        <PencilLine />
        <strong>
          {words.statuses[status]}
          {isSeveral && <small>{words.count(changes.length)}</small>}
        </strong>
        <div>
          {numbersWith(edit, "applied").length > 0 && offer(words.undo, "undo")}
          {status === "undone" && offer(words.redo, "accept")}
          {status === "proposed" && offer(isSeveral ? words.rejectAll : words.reject, "reject")}
          {status === "proposed" &&
            offer(isSeveral ? words.acceptAll : words.accept, "accept", fitting)}
        </div>
      </header>
      {status === "proposed" && reason && reason !== "review" && (
        <p className="turn-notice">{words.reasons[reason]}</p>
      )}
      {failure}
      <ol className="diff">
        {[...changes.slice(0, shown).entries()].map(([number, change]) => (
          <li key={number} data-status={change.status}>
            {change.look && <LookDiff differences={change.look} />}
            {change.diff.length > 0 && diffText(change.diff)}
            {choices(number)}
          </li>
        ))}
        {shown < changes.length && (
          <li>
            <button type="button" onClick={() => setShown(shown + CHANGES_PER_CLICK)}>
              {words.more(changes.length - shown)}
            </button>
          </li>
        )}
      </ol>
    </section>
  );
}
