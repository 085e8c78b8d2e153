import { Sparkles } from "lucide-react";
import { Suspense } from "react";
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
import { useWords } from "./words";

const AnswerEntry = lazyPart(() => import("./thread/AnswerEntry"));
const AttachmentDialog = lazyPart(() => import("./composer/AttachmentDialog"));

interface Props {
  conversation: Conversation;
  emptyTitle: string;
  emptyText: string;
}

/** Shows all of a chat that stands above its box. */
export function Thread({ conversation, emptyTitle, emptyText }: Props) {
  const { offline } = useWords();
  const { loaded, error, messages, instructions, busy } = useStore(conversation.thread);
  const attachment = useQuery("attachment");
  const Heading = conversation.beside ? "h3" : "h2";
  // A message keeps its place, though not its id, when the stored thread replaces the streamed one.
  const entries = [...messages.entries()].map(([place, message]) => {
    const shared = { conversation, busy, isLast: place >= messages.length - 2 };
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
