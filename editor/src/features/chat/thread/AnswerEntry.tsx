import { BetweenHorizontalStart, FilePlus, Info, RotateCcw } from "lucide-react";
import { lazy, Suspense, useState } from "react";
import type { Edit, Progress } from "../../../api/types";
import { explainFailure } from "../../../i18n/explain";
import { useBilingual } from "../../../i18n/language";
import { Store, useStore } from "../../../state/store";
import { numbersWith } from "../../../sync/editSteps";
import { IconButton } from "../../../ui/IconButton";
import { lazyPart } from "../../../ui/upgrade";
import { ErrorText, useAction } from "../../../ui/useAction";
import type { BesideDocument } from "../besideDocument";
import type { Conversation } from "../conversation";
import type { Entry } from "../entries";
import { manifestWords } from "../strings/manifest";
import { useWords } from "../words";
import { insertAnswer } from "./insertAnswer";
import { ProposedMemory } from "./ProposedMemory";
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
}

export default function AnswerEntry(props: Props) {
  const words = useWords();
  const { conversation, answer } = props;
  const { text, error, status, document, citations } = answer;
  const { beside } = conversation;
  const inPage = useStore(beside?.edits.known ?? NO_EDITS)[answer.edit?.id ?? ""];
  return (
    <article className="answer">
      {text && (
        <Suspense fallback={<PlainText text={text} citations={citations} />}>
          <Answer text={text} citations={citations} />
        </Suspense>
      )}
      <Sources citations={citations} read={answer.manifest?.read} />
      {(answer.edit || document || Boolean(answer.run?.actions.length)) && (
        <Suspense>
          <RunChanges conversation={conversation} answer={answer} />
        </Suspense>
      )}
      {answer.memories.map((memory) => (
        <ProposedMemory key={memory.id} memory={memory} />
      ))}
      {answer.notices.map(({ code, count }) => (
        <p key={code} className={code === "no_change" ? undefined : "turn-notice"}>
          {words.chat.notices[code](count)}
        </p>
      ))}
      {error && <ErrorText>{explainFailure(error)}</ErrorText>}
      {status === "streaming" ? (
        <Working progress={answer.progress} />
      ) : (
        <Ending
          {...props}
          isApplied={numbersWith(inPage ?? answer.edit ?? undefined, "applied").length > 0}
        />
      )}
    </article>
  );
}

function Working({ progress }: { progress: Progress | undefined }) {
  const words = useWords().chat;
  if (!progress) return <p className="quiet working">{words.working}</p>;
  const label = words.progress(progress.done, progress.total);
  return (
    <div className="quiet">
      <progress aria-label={label} max={progress.total} value={progress.done} />
      <p>{label}</p>
    </div>
  );
}

/** Shows what the turn really came to, and what can be done with its answer. */
function Ending(props: Props & { isApplied: boolean }) {
  const { conversation, answer, question, busy, isLast, isApplied } = props;
  const words = useWords();
  const { beside } = conversation;
  const action = useAction();
  const detailsLabel = useBilingual(manifestWords).label;
  const [detailed, setDetailed] = useState(false);
  const { id, text, status, edit, document, manifest } = answer;
  const isPlainAnswer = status === "complete" && text !== "" && !edit;
  const outcome = [
    status === "stopped" && words.chat.stopped,
    // Only the stored thread can vouch for this: a cut stream may have left an edit untold.
    beside && id && !edit && !document && words.chat.unchanged,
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
        {isLast && question && !isApplied && (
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
