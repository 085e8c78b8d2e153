import type { Editor } from "@tiptap/core";
import { useEditorState } from "@tiptap/react";
import { ArrowUp, Square, X } from "lucide-react";
import { type KeyboardEvent, useRef, useState } from "react";
import { useWords } from "../i18n/language";
import { IconButton } from "../ui/IconButton";
import { dropSelection, selectedQuote } from "./passage";

interface Props {
  editor: Editor;
  busy: boolean;
  /** Resolves to false if the message should go back in the box. */
  onSend: (text: string) => Promise<boolean>;
  onStop: () => void;
}

export function Composer({ editor, busy, onSend, onStop }: Props) {
  const words = useWords().chat;
  const [draft, setDraft] = useState("");
  const box = useRef<HTMLTextAreaElement>(null);
  const quote = useEditorState({ editor, selector: () => selectedQuote(editor.state) });

  async function send() {
    const text = draft.trim();
    if (!text || busy) return;
    setDraft("");
    if (!(await onSend(text))) setDraft((typedSince) => typedSince || text);
  }

  function onKeyDown(event: KeyboardEvent) {
    if (event.key !== "Enter" || event.shiftKey || event.nativeEvent.isComposing) return;
    event.preventDefault();
    void send();
  }

  const thenFocus = (action: () => void) => () => {
    action();
    box.current?.focus();
  };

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
      <textarea
        ref={box}
        rows={2}
        aria-label={words.box}
        placeholder={quote === null ? words.placeholder : words.placeholderWithQuote}
        value={draft}
        onChange={(event) => setDraft(event.target.value)}
        onKeyDown={onKeyDown}
      />
      <IconButton
        className="icon-button primary"
        icon={busy ? Square : ArrowUp}
        label={busy ? words.stop : words.send}
        disabled={!busy && !draft.trim()}
        onClick={thenFocus(busy ? onStop : send)}
      />
    </div>
  );
}
