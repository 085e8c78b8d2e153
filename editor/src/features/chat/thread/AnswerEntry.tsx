import { BetweenHorizontalStart, FilePlus, Info, RotateCcw } from "lucide-react";
import { lazy, Suspense, useState } from "react";
import type { Edit } from "../../../api/types";
import { explainFailure } from "../../../i18n/explain";
import { useBilingual } from "../../../i18n/language";
import { Store, useStore } from "../../../state/store";
import { numbersWith } from "../../../sync/editSteps";
import { IconButton } from "../../../ui/IconButton";
import { lazyPart } from "../../../ui/upgrade";
import { ErrorText, useAction } from "../../../ui/useAction";
import type { BesideDocument } from "../besideDocument";
import type { Conversation } from "../conversation";
import { type Entry, isUnderWay } from "../entries";
import { manifestWords } from "../strings/manifest";
import { runWords } from "../strings/run";
import { useWords } from "../words";
import { insertAnswer } from "./insertAnswer";
import { isWarning, noticesOf } from "./notices";
import { ProposedMemory } from "./ProposedMemory";
import { RunActivity } from "./RunActivity";
import { Sources } from "./Sources";
import { TurnDetails } from "./TurnDetails";

const PlainText = ({ text }: Pick<Entry, "text" | "citations">) => (
  <p className="plain-text">{text}</p>
);

// If the script cannot be fetched, the answer still shows, and the open document is unharmed.
const Answer = lazy(() => import("./Answer").catch(() => ({ default: PlainText })));

const RunChanges = lazyPart(() => import("../changes/RunChanges"));

const NO_EDITS = new Store<Record<string, Edit>>({});

interface Props {
  conversation: Conversation;
  answer: Entry;
  question: Entry | undefined;
  busy: boolean;
  isLast: boolean;
  mayAskAgain: boolean;
}

export default function AnswerEntry(props: Props) {
  const words = useWords();
  const { conversation, answer } = props;
  const { text, error, run, document, citations } = answer;
  const { beside } = conversation;
  const inPage = useStore(beside?.edits.known ?? NO_EDITS)[answer.edit?.id ?? ""];
  const edits = (run?.edits ?? []).map((edit) => (edit.id === inPage?.id ? inPage : edit));
  const isApplied =
    edits.some((edit) => numbersWith(edit, "applied").length > 0) ||
    Boolean(run?.actions.some(({ kind, status }) => kind !== "create" && status === "applied"));
  const { finished } = useBilingual(runWords);
  const [wasWatched] = useState(isUnderWay(answer));
  return (
    <article className="answer">
      {text && (
        <Suspense fallback={<PlainText text={text} citations={citations} />}>
          <Answer text={text} citations={citations} />
        </Suspense>
      )}
      <RunActivity answer={answer} hasDocument={beside !== null} />
      <Sources citations={citations} read={answer.manifest?.read} />
      {(answer.edit || document || Boolean(run?.actions.length || run?.out_of_reach)) && (
        <Suspense>
          <RunChanges conversation={conversation} answer={answer} />
        </Suspense>
      )}
      {answer.memories.map((memory) => (
        <ProposedMemory key={memory.id} memory={memory} />
      ))}
      {noticesOf(answer).map(({ code, count }) => (
        <p key={code} className={isWarning(code) ? "turn-notice" : undefined}>
          {words.chat.notices[code](count)}
        </p>
      ))}
      {error && <ErrorText>{explainFailure(error)}</ErrorText>}
      {wasWatched && answer.status === "complete" && <p className="unseen">{finished}</p>}
      {!isUnderWay(answer) && <Ending {...props} isApplied={isApplied} />}
    </article>
  );
}

/** Shows what the turn really came to, and what can be done with its answer. */
function Ending(props: Props & { isApplied: boolean }) {
  const { conversation, answer, question, busy, isLast, mayAskAgain, isApplied } = props;
  const words = useWords();
  const { stopped, unchanged, nothingChanged } = useBilingual(runWords);
  const { beside } = conversation;
  const action = useAction();
  const detailsLabel = useBilingual(manifestWords).label;
  const [detailed, setDetailed] = useState(false);
  const { id, text, status, edit, document, manifest } = answer;
  const isPlainAnswer = status === "complete" && text !== "" && !edit;
  const outcome = [
    status === "stopped" && stopped,
    answer.unchanged && (beside ? unchanged : nothingChanged),
  ];
  return (
    <>
      <footer>
        <span className="quiet">{outcome.filter(Boolean).join(" · ")}</span>
        {isPlainAnswer && beside && (
          <InsertButton conversation={beside} answer={answer} action={action} />
        )}
        {isPlainAnswer && id && !document && (
          <IconButton
            icon={FilePlus}
            label={words.chat.keep}
            disabled={action.busy}
            onClick={() => action.run(() => conversation.keep({ ...answer, id }))}
          />
        )}
        {isLast && mayAskAgain && question && !isApplied && (
          <IconButton
            icon={RotateCcw}
            label={words.chat.askAgain}
            disabled={busy}
            onClick={() => conversation.askAgain(question)}
          />
        )}
        {manifest && (
          <IconButton
            icon={Info}
            label={detailsLabel}
            aria-expanded={detailed}
            onClick={() => setDetailed(!detailed)}
          />
        )}
      </footer>
      {action.failure}
      {detailed && manifest && <TurnDetails manifest={manifest} />}
    </>
  );
}

function InsertButton(props: {
  conversation: BesideDocument;
  answer: Entry;
  action: ReturnType<typeof useAction>;
}) {
  const { conversation, answer, action } = props;
  const label = useWords().chat.insert;
  return (
    useStore(conversation.provider.standing).writable && (
      <IconButton
        icon={BetweenHorizontalStart}
        label={label}
        disabled={action.busy}
        onClick={() => action.run(() => insertAnswer(conversation, answer))}
      />
    )
  );
}
