import { Pin, X } from "lucide-react";
import type { Instruction } from "../../api/types";
import { IconButton } from "../../ui/IconButton";
import { useAction } from "../../ui/useAction";
import type { Conversation } from "./conversation";
import { useWords } from "./words";

/** Shows the lasting requests that go with every turn of the thread. */
export function Instructions(props: { conversation: Conversation; instructions: Instruction[] }) {
  const words = useWords().chat;
  const { run, busy, failure } = useAction();
  if (props.instructions.length === 0) return null;
  return (
    <section className="instructions">
      <ul aria-label={words.instructions}>
        {props.instructions.map(({ subject, text }) => (
          <li key={subject}>
            <Pin />
            <span>{text}</span>
            <IconButton
              icon={X}
              label={words.forget}
              disabled={busy}
              onClick={() => run(() => props.conversation.forget(subject))}
            />
          </li>
        ))}
      </ul>
      {failure}
    </section>
  );
}
