import { useEditorState } from "@tiptap/react";
import { ArrowUp, Square, X } from "lucide-react";
import { useRef, useState } from "react";
import { useWords } from "../i18n/language";
import { useStore } from "../shell/store";
import { IconButton } from "../ui/IconButton";
import type { Conversation } from "./conversation";
import { MessageBox } from "./MessageBox";
import { dropSelection, selectedQuote } from "./passage";
import { ReadyActions } from "./ReadyActions";
import { ReviewChoice } from "./ReviewChoice";

export function Composer({ conversation, busy }: { conversation: Conversation; busy: boolean }) {
  const words = useWords().chat;
  const { editor, provider } = conversation;
  const { writable, suggesting } = useStore(provider.standing);
  const [draft, setDraft] = useState("");
  const box = useRef<HTMLTextAreaElement>(null);
  const quote = useEditorState({ editor, selector: () => selectedQuote(editor.state) });
  const refocus = () => box.current?.focus();

  function send() {
    const message = draft.trim();
    if (!message || busy) return;
    setDraft("");
    void conversation.ask({ message });
  }

  const thenFocus = (action: () => void) => () => {
    action();
    refocus();
  };

  const request = quote === null ? words.placeholder : words.placeholderWithQuote;
  return (
    <div className="composer">
      {quote !== null && (
        <div className="pending-quote">
          <blockquote>{quote || words.selectedItem}</blockquote>
          <IconButton
            icon={X}
            label={words.removeQuote}
            onClick={thenFocus(() => dropSelection(editor))}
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
      <MessageBox
        ref={box}
        aria-label={words.box}
        placeholder={writable ? request : words.placeholderForReaders}
        value={draft}
        onChange={setDraft}
        onSend={send}
      />
      <footer>
        <span>{writable && <ReviewChoice />}</span>
        <IconButton
          className="icon-button primary"
          icon={busy ? Square : ArrowUp}
          label={busy ? words.stop : words.send}
          disabled={!busy && !draft.trim()}
          onClick={thenFocus(busy ? () => conversation.stop() : send)}
        />
      </footer>
    </div>
  );
}
