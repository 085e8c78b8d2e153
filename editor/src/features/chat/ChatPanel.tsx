import { X } from "lucide-react";
import { type RefObject, useEffect, useRef } from "react";
import { api } from "../../api/api";
import { dropSelection, selectedQuote } from "../../core/editing/selectedPassage";
import { useEditorState } from "../../core/editing/useEditorState";
import { bodyStart } from "../../core/schema/types";
import { shortcut } from "../../i18n/formats";
import { useStore } from "../../state/store";
import { IconButton } from "../../ui/IconButton";
import { useAttachingZone } from "./Attachments";
import { Composer } from "./Composer";
import { ReadyActions } from "./composer/ReadyActions";
import { ReviewChoice } from "./composer/ReviewChoice";
import type { DocumentConversation } from "./documentConversation";
import { Thread } from "./Thread";
import { useWords } from "./words";

const EMPTY_PARAGRAPH_SIZE = 2;

interface Props {
  conversation: DocumentConversation;
  open: boolean;
  onClose: () => void;
}

export function ChatPanel({ conversation, open, onClose }: Props) {
  const words = useWords().chat;
  const { writable, suggesting } = useStore(conversation.provider.standing);
  const mayChange = writable || suggesting;
  const zone = useAttachingZone(conversation.pending);
  const box = useRef<HTMLTextAreaElement>(null);
  const { editor, isInProject } = conversation;
  const hasComments = useStore(conversation.hasComments);
  const isBlank = useEditorState(editor, () => {
    const { doc } = editor.state;
    return doc.content.size - bodyStart(doc) <= EMPTY_PARAGRAPH_SIZE;
  });
  const document = { isBlank, hasComments, mayChange, mayEdit: writable };
  useEffect(() => {
    // It only saves time, and a message tells of whatever made it fail.
    if (open) api.readAhead(conversation.id).catch(() => {});
  }, [open, conversation]);
  return (
    <aside className="chat" aria-label={words.title} hidden={!open} {...zone}>
      <header>
        <h2>{words.title}</h2>
        <IconButton icon={X} label={words.hide} onClick={onClose} />
      </header>
      <Thread
        conversation={conversation}
        emptyTitle={mayChange ? words.emptyTitle : words.titleForReaders}
        emptyText={mayChange ? words.emptyText(shortcut("Z")) : words.emptyForReaders}
        surroundings={{ isInProject, document }}
        box={box}
      />
      <QuotingComposer conversation={conversation} box={box} />
    </aside>
  );
}

/** Shows the box, under the passage that is selected in the page. */
function QuotingComposer(props: {
  conversation: DocumentConversation;
  box: RefObject<HTMLTextAreaElement | null>;
}) {
  const { conversation, box } = props;
  const words = useWords().chat;
  const { editor, provider } = conversation;
  const { writable, suggesting } = useStore(provider.standing);
  const { busy } = useStore(conversation.thread);
  const quote = useEditorState(editor, () => selectedQuote(editor.state));
  const refocus = () => box.current?.focus();
  const request = quote === null ? words.placeholder : words.placeholderWithQuote;
  return (
    <Composer
      conversation={conversation}
      box={box}
      placeholder={writable || suggesting ? request : words.placeholderForReaders}
      setting={writable && <ReviewChoice />}
    >
      {quote !== null && (
        <div className="pending-quote">
          <blockquote>{quote || words.selectedItem}</blockquote>
          <IconButton
            icon={X}
            label={words.removeQuote}
            onClick={() => {
              dropSelection(editor);
              refocus();
            }}
          />
        </div>
      )}
      {quote !== null && (writable || suggesting) && (
        <ReadyActions
          disabled={busy}
          refocus={refocus}
          onAsk={(turn) => {
            void conversation.ask(turn);
            refocus();
          }}
        />
      )}
    </Composer>
  );
}
