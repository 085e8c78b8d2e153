import { ArrowUp, Paperclip, Square } from "lucide-react";
import {
  type ClipboardEvent,
  type MouseEvent,
  type ReactNode,
  type RefObject,
  useLayoutEffect,
  useRef,
  useState,
} from "react";
import { useStore } from "../../state/store";
import { IconButton } from "../../ui/IconButton";
import { pickFiles } from "../../ui/pickFiles";
import { ErrorText, useAction } from "../../ui/useAction";
import { READABLE } from "../importing/formats";
import { UnsentAttachments } from "./Attachments";
import { MessageBox } from "./composer/MessageBox";
import type { Conversation } from "./conversation";
import { useWords } from "./words";

const LONGEST_UNFOLDED_PASTE = 2000;
const DOUBLE_TAP_MS = 400;

interface Props {
  conversation: Conversation;
  box: RefObject<HTMLTextAreaElement | null>;
  placeholder: string;
  firstDraft?: string;
  /** It stands under the box, and the children above. */
  setting?: ReactNode;
  children?: ReactNode;
}

export function Composer({
  conversation,
  box,
  placeholder,
  firstDraft = "",
  setting,
  children,
}: Props) {
  const { chat: words, attachments } = useWords();
  const { pending, unsent } = conversation;
  const { busy } = useStore(conversation.thread);
  const attached = useStore(pending.all);
  const draft = useStore(unsent.text);
  const setDraft = (text: string) => unsent.text.set(text);
  const [hindrance, setHindrance] = useState<"reading" | "unread" | null>(null);
  const maySend = (draft.trim() !== "" || attached.length > 0) && hindrance !== "reading";
  const refocus = () => box.current?.focus();
  const stopping = useAction();
  const lastClick = useRef(-Infinity);
  useLayoutEffect(() => {
    if (firstDraft) unsent.text.set(firstDraft);
  }, [unsent, firstDraft]);

  async function send() {
    if (!maySend || busy) return;
    setHindrance("reading");
    if (attached.length > 0) await pending.whenRead();
    setHindrance(null);
    // While the files were read, more may have been typed, or another turn begun.
    const message = box.current?.value.trim();
    if (message === undefined || conversation.thread.get().busy) return;
    const taken = pending.take();
    if (!taken) return setHindrance("unread");
    if (!message && taken.length === 0) return;
    setDraft("");
    void conversation.ask({ message: message || attachments.alone }, taken);
  }

  /** Send and Stop are one button, so the second half of a double click must do nothing. */
  function onButton({ detail, timeStamp }: MouseEvent) {
    // Some phones do not count taps.
    const isRepeat = detail > 1 || timeStamp - lastClick.current < DOUBLE_TAP_MS;
    lastClick.current = timeStamp;
    refocus();
    if (isRepeat) return;
    if (busy) void stopping.run(() => conversation.stop());
    else void send();
  }

  function onPaste(event: ClipboardEvent) {
    const { files, types } = event.clipboardData;
    const text = event.clipboardData.getData("text/plain");
    // Word processors add a picture of the text that was copied; the text is what is meant.
    const isFiles = files.length > 0 && !(types.includes("text/html") && text.trim());
    if (!isFiles && text.length <= LONGEST_UNFOLDED_PASTE) return;
    event.preventDefault();
    pending.add(isFiles ? [...files] : [text]);
  }

  return (
    <div className="composer">
      {children}
      <UnsentAttachments
        pending={pending}
        onRemoved={(text) => {
          setDraft([draft, text].filter(Boolean).join("\n\n"));
          if (hindrance === "unread") setHindrance(null);
          refocus();
        }}
      />
      {hindrance === "unread" && <ErrorText>{attachments.removeFailed}</ErrorText>}
      {busy && stopping.failure}
      <MessageBox
        ref={box}
        aria-label={words.box}
        data-undoes-document
        placeholder={placeholder}
        value={draft}
        onChange={setDraft}
        onPaste={onPaste}
        onSend={send}
      />
      <footer>
        <IconButton
          icon={Paperclip}
          label={attachments.add}
          onClick={() =>
            pickFiles(READABLE, (files) => {
              pending.add(files);
              refocus();
            })
          }
        />
        <span>{setting}</span>
        <IconButton
          className="icon-button primary"
          icon={busy ? Square : ArrowUp}
          label={busy ? words.stop : words.send}
          disabled={busy ? stopping.busy : !maySend}
          onClick={onButton}
        />
      </footer>
    </div>
  );
}
