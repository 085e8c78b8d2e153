import { Sparkles, X } from "lucide-react";
import { isOutOfReach } from "../api/request";
import { explain } from "../i18n/explain";
import { shortcut } from "../i18n/formats";
import { useWords } from "../i18n/language";
import { useStore } from "../shell/store";
import { IconButton } from "../ui/IconButton";
import { ErrorText } from "../ui/useAction";
import { AnswerEntry } from "./AnswerEntry";
import { Composer } from "./Composer";
import type { Conversation } from "./conversation";
import { Instructions } from "./Instructions";
import { ModelOffer } from "./ModelOffer";
import { QuestionEntry } from "./QuestionEntry";

interface Props {
  conversation: Conversation;
  open: boolean;
  onClose: () => void;
}

export function ChatPanel({ conversation, open, onClose }: Props) {
  const { chat: words, offline } = useWords();
  const { loaded, error, messages, instructions, busy } = useStore(conversation.thread);
  const { writable } = useStore(conversation.provider.standing);
  // A message keeps its place, though not its id, when the stored thread replaces the streamed one.
  const entries = [...messages.entries()].map(([place, message]) => {
    const shared = { conversation, busy, isLast: place >= messages.length - 2 };
    return message.role === "user" ? (
      <QuestionEntry key={place} question={message} {...shared} />
    ) : (
      <AnswerEntry key={place} answer={message} question={messages[place - 1]} {...shared} />
    );
  });
  return (
    <aside className="chat" aria-label={words.title} hidden={!open}>
      <header>
        <h2>{words.title}</h2>
        <IconButton icon={X} label={words.hide} onClick={onClose} />
      </header>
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
              <h3>{writable ? words.emptyTitle : words.titleForReaders}</h3>
              <p>{writable ? words.emptyText(shortcut("Z")) : words.emptyForReaders}</p>
            </div>
          )}
          {entries}
        </div>
      </div>
      <ModelOffer />
      <Composer conversation={conversation} busy={busy} />
    </aside>
  );
}
