import { Sparkles } from "lucide-react";
import { type ComponentType, lazy, type RefObject, Suspense } from "react";
import { isOutOfReach } from "../../api/request";
import { explain } from "../../i18n/explain";
import { useStore } from "../../state/store";
import { useQuery } from "../../ui/router";
import { lazyPart } from "../../ui/upgrade";
import { ErrorText } from "../../ui/useAction";
import type { Conversation } from "./conversation";
import { Instructions } from "./Instructions";
import { ModelOffer } from "./ModelOffer";
import { QuestionEntry } from "./thread/QuestionEntry";
import type { SuggestionsProps, Surroundings } from "./thread/Suggestions";
import { useWords } from "./words";

const AnswerEntry = lazyPart(() => import("./thread/AnswerEntry"));
const AttachmentDialog = lazyPart(() => import("./composer/AttachmentDialog"));
// An empty thread does without them if their script is out of reach.
const Suggestions = lazy<ComponentType<SuggestionsProps>>(() =>
  import("./thread/Suggestions").catch(() => ({ default: () => null })),
);

interface Props {
  conversation: Conversation;
  emptyTitle: string;
  emptyText: string;
  surroundings: Surroundings;
  box: RefObject<HTMLTextAreaElement | null>;
}

/** Shows all of a chat that stands above its box. */
export function Thread({ conversation, emptyTitle, emptyText, surroundings, box }: Props) {
  const { offline } = useWords();
  const { loaded, error, messages, instructions, busy } = useStore(conversation.thread);
  const attachment = useQuery("attachment");
  const Heading = conversation.beside ? "h3" : "h2";
  // A message keeps its place, though not its id, when the stored thread replaces the streamed one.
  const entries = [...messages.entries()].map(([place, message]) => {
    // The "question" of a find and replace is not for a model.
    const answer = message.role === "user" ? messages[place + 1] : message;
    const mayAskAgain = answer?.run?.kind !== "replace";
    const shared = { conversation, busy, mayAskAgain, isLast: place >= messages.length - 2 };
    return message.role === "user" ? (
      <QuestionEntry key={place} question={message} {...shared} />
    ) : (
      <Suspense key={place}>
        <AnswerEntry answer={message} question={messages[place - 1]} {...shared} />
      </Suspense>
    );
  });
  return (
    <>
      <Instructions conversation={conversation} instructions={instructions} />
      <div className="thread-scroller">
        <div className="thread" role="log" aria-busy={busy}>
          {isOutOfReach(error) ? (
            <p className="quiet">{offline.chat}</p>
          ) : (
            error !== null && <ErrorText>{explain(error)}</ErrorText>
          )}
          {loaded && messages.length === 0 && (
            <div className="empty-state">
              <Sparkles />
              <Heading>{emptyTitle}</Heading>
              <p>{emptyText}</p>
              <Suspense>
                <Suggestions
                  conversation={conversation}
                  surroundings={surroundings}
                  onChosen={() => box.current?.focus()}
                />
              </Suspense>
            </div>
          )}
          {entries}
        </div>
      </div>
      <ModelOffer />
      <Suspense>
        {attachment && <AttachmentDialog key={attachment} address={attachment} />}
      </Suspense>
    </>
  );
}
