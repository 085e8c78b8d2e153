import { FileText, LocateFixed, PencilLine } from "lucide-react";
import { type ReactNode, useState } from "react";
import { api } from "../../../api/api";
import type { Edit, EditAction } from "../../../api/types";
import { useStore } from "../../../state/store";
import { numbersWith } from "../../../sync/editSteps";
import { maySettle } from "../../../sync/status";
import { IconButton } from "../../../ui/IconButton";
import { Link } from "../../../ui/router";
import { useAction } from "../../../ui/useAction";
import { diffText } from "../../review/diffText";
import { changeName, isTemplateOnly } from "../../review/review";
import { TemplateDiff } from "../../template/TemplateDiff";
import type { BesideDocument } from "../besideDocument";
import { useWords } from "../words";

const CHANGES_AT_FIRST = 10;
const CHANGES_PER_CLICK = 50;

export function PageEditCard(props: { edit: Edit; conversation: BesideDocument }) {
  const { edits, review, provider } = props.conversation;
  return (
    <EditCard
      edit={props.edit}
      writable={maySettle(useStore(provider.standing))}
      settle={(action, only) => edits.settle(props.edit.id, action, only).then(review.refresh)}
      conflicts={new Set(useStore(review.items).flatMap(({ name, fits }) => (fits ? [] : name)))}
      reveal={(name) => review.reveal(name)}
    />
  );
}

/**
 * Shows an edit of another document. The open document neither draws this edit nor takes it back
 * with Ctrl+Z.
 */
export function ElsewhereEditCard(props: { edit: Edit; onSettled: (edit: Edit) => void }) {
  const { edit, onSettled } = props;
  const { untitled } = useWords();
  const settle: Props["settle"] = (action, only) =>
    api.settleEdit(edit.id, action, { only }).then(onSettled);
  return (
    <EditCard edit={edit} writable settle={settle}>
      <Link className="document-link" href={`/d/${edit.document_id}`}>
        <FileText />
        {edit.title || untitled}
      </Link>
    </EditCard>
  );
}

interface Props {
  edit: Edit;
  writable: boolean;
  settle: (action: EditAction, only?: number[]) => Promise<void>;
  /** The names of the changes that no longer fit. */
  conflicts?: Set<string>;
  /** Shows a change in the page. */
  reveal?: (name: string) => void;
  children?: ReactNode;
}

/**
 * Shows what an edit really changed or would change, and the ways to take it, leave it or take it
 * back.
 */
function EditCard({ edit, writable, settle, conflicts, reveal, children }: Props) {
  const words = useWords().edit;
  const { run, busy, failure } = useAction();
  const [shown, setShown] = useState(CHANGES_AT_FIRST);
  const { status, reason, changes } = edit;
  const proposed = numbersWith(edit, "proposed");
  const fitting = proposed.filter((number) => !conflicts?.has(changeName(edit, number)));
  const isSeveral = changes.length > 1;
  const mayPublish = reason === "private_source" && proposed.length === changes.length;

  const offer = (label: string, action: EditAction, only?: number[]) =>
    writable && (
      <button
        type="button"
        className={`button small ${action}`}
        disabled={busy || only?.length === 0}
        onClick={() => run(() => settle(action, only))}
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
    const fits = !conflicts?.has(name);
    const isInPage = reveal && fits && !isTemplateOnly(edit, number);
    if (fits && !isInPage && !isSeveral) return null;
    return (
      <footer>
        <span>{!fits && words.conflict}</span>
        {isInPage && (
          <IconButton icon={LocateFixed} label={words.show} onClick={() => reveal(name)} />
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
      {children}
      {status === "proposed" && reason && reason !== "review" && (
        <p className="turn-notice">{words.reasons[reason]}</p>
      )}
      {mayPublish && (
        <button
          type="button"
          className="button small publish"
          disabled={busy}
          onClick={() => run(() => settle("publish"))}
        >
          {words.publish}
        </button>
      )}
      {failure}
      <ol className="diff">
        {[...changes.slice(0, shown).entries()].map(([number, change]) => (
          <li key={number} data-status={change.status}>
            {change.look && <TemplateDiff differences={change.look} />}
            {change.diff.length > 0 && diffText(change.diff)}
            {change.diff.length === 0 && !change.look && !writable && <p>{words.forEditors}</p>}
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
