import type { Editor } from "@tiptap/core";
import { MessageSquareText, X } from "lucide-react";
import { explain } from "../i18n/explain";
import { shortcut } from "../i18n/formats";
import { useWords } from "../i18n/language";
import type { Provider } from "../sync/provider";
import { IconButton } from "../ui/IconButton";
import { ErrorText } from "../ui/useAction";
import { Composer } from "./Composer";
import { ModelOffer } from "./ModelOffer";
import { ThreadEntry } from "./ThreadEntry";
import { useConversation } from "./useConversation";

interface Props {
  documentId: string;
  provider: Provider;
  editor: Editor;
  open: boolean;
  onClose: () => void;
}

export function ChatPanel({ documentId, provider, editor, open, onClose }: Props) {
  const words = useWords().chat;
  const { stored, messages, busy, send, stop } = useConversation(documentId, provider, editor);
  return (
    <aside className="chat" aria-label={words.title} hidden={!open}>
      <header>
        <h2>{words.title}</h2>
        <IconButton icon={X} label={words.hide} onClick={onClose} />
      </header>
      <div className="thread-scroller">
        <div className="thread" role="log" aria-busy={busy}>
          {stored.state === "failed" && <ErrorText>{explain(stored.error)}</ErrorText>}
          {stored.state === "ready" && messages.length === 0 && (
            <div className="empty-state">
              <MessageSquareText />
              <h3>{words.emptyTitle}</h3>
              <p>{words.emptyText(shortcut("Z"))}</p>
            </div>
          )}
          {messages.map((message) => (
            <ThreadEntry key={message.id} message={message} provider={provider} />
          ))}
        </div>
      </div>
      <ModelOffer />
      <Composer editor={editor} busy={busy} onSend={send} onStop={stop} />
    </aside>
  );
}
