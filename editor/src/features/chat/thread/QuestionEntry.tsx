import { Pencil } from "lucide-react";
import { useState } from "react";
import { useStore } from "../../../state/store";
import { IconButton } from "../../../ui/IconButton";
import { SentAttachments } from "../Attachments";
import { MessageBox } from "../composer/MessageBox";
import { rewordingKey } from "../composer/unsentMessage";
import type { Conversation } from "../conversation";
import type { Entry } from "../entries";
import { useWords } from "../words";

interface Props {
  conversation: Conversation;
  question: Entry;
  busy: boolean;
  isLast: boolean;
  mayAskAgain: boolean;
}

export function QuestionEntry({ conversation, question, busy, isLast, mayAskAgain }: Props) {
  const { chat: words, cancel } = useWords();
  const { unsent } = conversation;
  const key = rewordingKey(question);
  const draft = useStore(unsent.rewordings)[key] ?? null;
  const setDraft = (text: string | null) => unsent.reword(key, text);
  // A box that comes back after a reload does not take the focus.
  const [isAskedFor, setIsAskedFor] = useState(false);
  const quote = question.quote && <blockquote>{question.quote}</blockquote>;

  function send() {
    if (!draft?.trim() || busy) return;
    setDraft(null);
    void conversation.askAgain(question, draft.trim());
  }

  if (draft === null) {
    return (
      <article className="question">
        {quote}
        <SentAttachments attachments={question.attachments} />
        <p className="plain-text">{question.text}</p>
        <IconButton
          icon={Pencil}
          label={words.reword}
          hidden={busy || !mayAskAgain}
          onClick={() => {
            setIsAskedFor(true);
            setDraft(question.text);
          }}
        />
      </article>
    );
  }
  return (
    <article className="composer">
      {quote && <div className="pending-quote">{quote}</div>}
      <MessageBox
        autoFocus={isAskedFor}
        aria-label={words.newWording}
        value={draft}
        onFocus={({ target }) => target.setSelectionRange(draft.length, draft.length)}
        onChange={setDraft}
        onSend={send}
        onEscape={() => setDraft(null)}
      />
      <footer>
        <span className="quiet">{!isLast && words.laterTurnsGo}</span>
        <button type="button" className="button small" onClick={() => setDraft(null)}>
          {cancel}
        </button>
        <button type="button" className="button small primary" disabled={busy} onClick={send}>
          {words.askAgain}
        </button>
      </footer>
    </article>
  );
}
