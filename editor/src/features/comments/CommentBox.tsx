import { AtSign } from "lucide-react";
import { type KeyboardEvent, useLayoutEffect, useRef, useState } from "react";
import { flushSync } from "react-dom";
import type { Reader, Wording } from "../../api/reviewing";
import { useStore } from "../../state/store";
import { Choices, useChoices } from "../../ui/Choices";
import { search } from "../../ui/searching";
import { useAction } from "../../ui/useAction";
import type { Comments } from "./comments";
import { handleOf, mentionedIn } from "./mentions";
import { useWords } from "./words";

const MOST_PEOPLE = 6;

interface Props {
  comments: Comments;
  name: string;
  label: string;
  action: string;
  send: (wording: Wording) => Promise<unknown>;
  /** The box has closed, sent or not, and the focus needs a place. */
  onDone: () => void;
}

/**
 * Shows the box for a comment. Enter sends, Shift+Enter makes a new line, and @ offers the people
 * who can read the document.
 */
export function CommentBox({ comments, name, label, action, send, onDone }: Props) {
  const words = useWords().comments;
  const typed = useStore(comments.typed)[name];
  const text = typed ?? "";
  const people = useStore(comments.people);
  const isWanted = useStore(comments.wantedBox) === name;
  const field = useRef<HTMLTextAreaElement>(null);
  const [caret, setCaret] = useState(0);
  const { run, busy, failure } = useAction();

  useLayoutEffect(() => {
    if (!isWanted || !field.current) return;
    field.current.focus();
    field.current.selectionStart = field.current.value.length;
    comments.wantedBox.set(null);
  }, [isWanted, comments]);

  const query = /(?:^|[\s(])@([^\s@]*)$/.exec(text.slice(0, caret))?.[1];
  const offered =
    query === undefined ? [] : search(people, query, (each) => [each.name, each.email]);
  const list = useChoices(
    offered.slice(0, MOST_PEOPLE).map((person) => ({
      key: person.id,
      icon: AtSign,
      label: person.name,
      hint: person.email,
      choose: () => mention(person),
    })),
    query ?? "",
  );

  function mention(person: Reader) {
    const start = `${text.slice(0, text.lastIndexOf("@", caret - 1))}${handleOf(person, people)} `;
    flushSync(() => {
      comments.type(name, start + text.slice(caret));
      setCaret(start.length);
    });
    field.current?.setSelectionRange(start.length, start.length);
  }

  function close() {
    if (field.current?.form?.contains(document.activeElement)) onDone();
    comments.type(name, null);
  }

  function submit() {
    if (busy || !text.trim()) return;
    field.current?.focus();
    void run(async () => {
      await send({ text: text.trim(), mentions: mentionedIn(text, people) });
      close();
    });
  }

  function onKeyDown(event: KeyboardEvent) {
    if (event.nativeEvent.isComposing) return;
    list.box.onKeyDown(event);
    if (event.defaultPrevented) return;
    if (event.key === "Enter" && !event.shiftKey) submit();
    else if (event.key !== "Escape") return;
    else if (offered.length > 0) setCaret(0);
    // Escape throws no words away.
    else if (text.trim()) onDone();
    else close();
    event.preventDefault();
  }

  return (
    <form className="comment-box" action={submit}>
      <textarea
        ref={field}
        rows={1}
        aria-label={label}
        aria-autocomplete="list"
        aria-controls={list.box["aria-controls"]}
        aria-activedescendant={list.box["aria-activedescendant"]}
        placeholder={words.hint(label)}
        value={text}
        readOnly={busy}
        onChange={({ target }) => {
          comments.type(name, target.value);
          setCaret(target.selectionStart);
        }}
        onSelect={({ currentTarget }) => caret > 0 && setCaret(currentTarget.selectionStart)}
        onKeyDown={onKeyDown}
      />
      <Choices list={list} label={words.people} />
      {failure}
      {typed !== undefined && (
        <footer>
          <button type="button" className="button small" disabled={busy} onClick={close}>
            {words.cancel}
          </button>
          <button type="submit" className="button small primary" disabled={busy || !text.trim()}>
            {action}
          </button>
        </footer>
      )}
    </form>
  );
}
