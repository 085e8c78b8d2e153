import type { Edit } from "../../../api/types";
import { useBilingual } from "../../../i18n/language";
import { Store, useStore } from "../../../state/store";
import { closeView, openView, useQuery } from "../../../ui/router";
import type { Conversation } from "../conversation";
import type { Entry } from "../entries";
import { noticesOf } from "../thread/notices";
import { byDocument } from "./byDocument";
import { changeWords } from "./changeWords";
import { LinkToDocument } from "./DocumentName";
import { EditCard } from "./EditCard";
import { OutOfReach } from "./OutOfReach";
import { ReviewScreen } from "./ReviewScreen";
import { RunSummary } from "./RunSummary";
import { useSettling } from "./useSettling";
import "./changes.css";

const NO_EDITS = new Store<Record<string, Edit>>({});
const MOST_ACTIONS_IN_THREAD = 10;

/**
 * Shows all that an answer's run has changed or proposed: one document in a card, and several in a
 * review screen, which the address opens with `?review=RUN`.
 */
export default function RunChanges(props: { conversation: Conversation; answer: Entry }) {
  const { conversation, answer } = props;
  const { beside } = conversation;
  const { run, document: kept } = answer;
  const { thisDocument } = useBilingual(changeWords);
  const live = useStore(beside?.edits.known ?? NO_EDITS);
  const settling = useSettling(conversation, run?.id);
  const reviewed = useQuery("review");

  // The stream tells of an edit before the stored run is here.
  const told = run?.edits.length ? run.edits : answer.edit ? [answer.edit] : [];
  const edits = told.map((edit) => live[edit.id] ?? edit);
  const actions = run?.actions ?? [];
  const outOfReach = run?.out_of_reach ?? 0;
  const documents = byDocument(edits, actions, beside ? conversation.id : null);
  const [first] = documents;
  if (first?.isOpen) first.title ??= thisDocument;
  const needsScreen = documents.length > 1 || actions.length > MOST_ACTIONS_IN_THREAD;
  const reveal = beside && first?.isOpen ? (name: string) => beside.review.reveal(name) : undefined;
  return (
    <>
      {run && needsScreen ? (
        <RunSummary documents={documents} onReview={() => openView("review", run.id)} />
      ) : (
        first && <EditCard key={first.id} document={first} settling={settling} reveal={reveal} />
      )}
      <OutOfReach count={outOfReach} />
      {kept && !documents.some(({ id }) => id === kept.id) && <LinkToDocument {...kept} />}
      {first && reviewed === run?.id && (
        <ReviewScreen
          documents={documents}
          notices={noticesOf(answer)}
          outOfReach={outOfReach}
          settling={settling}
          onClose={() => closeView("review")}
        />
      )}
    </>
  );
}
