import "./sharing.css";
import { User, Users, UserX, X } from "lucide-react";
import {
  type ClipboardEvent,
  type KeyboardEvent,
  type ReactNode,
  useEffect,
  useId,
  useRef,
  useState,
} from "react";
import { signedInUser } from "../../core/account/account";
import { useBilingual } from "../../i18n/language";
import { type Choice, Choices, useChoices } from "../../ui/Choices";
import { LoadFailure } from "../../ui/LoadFailure";
import { type Draft, keyOf, type Recipient, readList, unique } from "./recipients";
import { addingWords } from "./strings/adding";
import { useSuggestions } from "./useSuggestions";

interface Props {
  label: string;
  draft: Draft;
  onChange: (draft: Draft) => void;
  offers?: { groups?: boolean; self?: boolean };
  /** The controls that stand beside the box. */
  children: ReactNode;
}

const ENDS_ENTRY = /@.*[,;]$/;
const WHOLE_ADDRESS = /@[^.\s]+\.\S{2,}/;

/** Takes people and groups as chips: chosen among suggestions, typed, or pasted as a list. */
export function RecipientBox({ label, draft, onChange, offers = {}, children }: Props) {
  const words = useBilingual(addingWords);
  const id = useId();
  const input = useRef<HTMLInputElement>(null);
  const { chosen, typed } = draft;
  const suggested = useSuggestions(typed);
  const [closedOn, setClosedOn] = useState<string | null>(null);

  const add = (added: Recipient[]) =>
    onChange({ chosen: unique([...chosen, ...added]), typed: "" });

  const people = suggested.people
    .filter(({ email }) => offers.self || email !== signedInUser()?.email)
    .map((person) => ({
      recipient: { kind: "person", ...person } as const,
      icon: person.disabled ? UserX : User,
      label: [person.name, person.email, person.disabled && words.disabled],
    }));
  const groups = (offers.groups ? suggested.groups : []).map(({ id, name, members }) => ({
    recipient: { kind: "group", id, name } as const,
    icon: Users,
    label: [name, words.members(members)],
  }));
  const choices: Choice[] = [...groups, ...people]
    .filter(({ recipient }) => chosen.every((chip) => keyOf(chip) !== keyOf(recipient)))
    .map(({ recipient, icon, label }) => ({
      key: keyOf(recipient),
      icon,
      label: label.filter(Boolean).join(" · "),
      choose: () => add([recipient]),
    }));
  // After a whole address, Enter must take that one, and not a longer one that starts like it.
  const first = WHOLE_ADDRESS.test(typed) ? -1 : 0;
  const list = useChoices(closedOn === typed ? [] : choices, typed, first);
  useEscape(list.choices.length > 0, () => setClosedOn(typed));

  function onType(text: string) {
    setClosedOn(null);
    if (ENDS_ENTRY.test(text)) add(readList(text));
    else onChange({ chosen, typed: text });
  }

  function onPaste(event: ClipboardEvent<HTMLInputElement>) {
    const { selectionStart, selectionEnd } = event.currentTarget;
    const pasted = event.clipboardData.getData("text/plain");
    const text = typed.slice(0, selectionStart ?? 0) + pasted + typed.slice(selectionEnd ?? 0);
    if (readList(text).length < 2 && !WHOLE_ADDRESS.test(pasted)) return;
    event.preventDefault();
    add(readList(text));
  }

  function onKeyDown(event: KeyboardEvent<HTMLInputElement>) {
    if (event.nativeEvent.isComposing) return;
    const last = chosen.at(-1);
    if (event.key !== "Backspace" || typed || !last) return list.box.onKeyDown(event);
    event.preventDefault();
    onChange({
      chosen: chosen.slice(0, -1),
      typed: last.kind === "person" ? last.email : last.name,
    });
  }

  function remove(chip: Recipient) {
    onChange({ chosen: chosen.filter((other) => other !== chip), typed });
    input.current?.focus();
  }

  return (
    <div className="recipients">
      <label htmlFor={id}>{label}</label>
      <div className="recipient-box">
        {chosen.map((chip) => (
          <Chip key={keyOf(chip)} recipient={chip} onRemove={() => remove(chip)} />
        ))}
        <input
          {...list.box}
          id={id}
          ref={input}
          autoCapitalize="off"
          value={typed}
          onChange={({ target }) => onType(target.value)}
          onKeyDown={onKeyDown}
          onPaste={onPaste}
        />
      </div>
      <div className="row">{children}</div>
      <Choices list={list} label={words.suggestions} />
      {typed && <LoadFailure of={suggested.loaded} onRetry={suggested.retry} />}
    </div>
  );
}

function Chip({ recipient, onRemove }: { recipient: Recipient; onRemove: () => void }) {
  const words = useBilingual(addingWords);
  const person = recipient.kind === "person" ? recipient : null;
  return (
    <span className="recipient-chip" data-kind={recipient.kind} title={person?.email}>
      {recipient.kind === "group" && <Users />}
      <span>
        {recipient.name}
        {person?.disabled && ` · ${words.disabled}`}
      </span>
      <button type="button" aria-label={words.leaveOut(recipient.name)} onClick={onRemove}>
        <X />
      </button>
    </span>
  );
}

/** Takes Escape before the dialog does, which would close with all that is typed in it. */
function useEscape(isWanted: boolean, onEscape: () => void): void {
  useEffect(() => {
    if (!isWanted) return;
    function listener(event: globalThis.KeyboardEvent) {
      if (event.key !== "Escape") return;
      event.preventDefault();
      onEscape();
    }
    addEventListener("keydown", listener, true);
    return () => removeEventListener("keydown", listener, true);
  });
}
