/** When the page may leave for a document that a run has made. Its link is always in the thread. */

import type { ChatMessage } from "../../api/types";
import type { Conversation } from "./conversation";

/** Gives the document that a run made, if the thread has nothing else of it to read or decide. */
export function soleNewDocument(answer: ChatMessage) {
  const { status, run, text, citations, notices, memories } = answer;
  const others = [run?.edits ?? [], text, citations, notices, memories];
  const isAlone = run?.actions.length === 1 && others.every(({ length }) => length === 0);
  return status === "complete" && isAlone ? answer.document : null;
}

/** Tells whether a message is begun, or the focus is in the page or in a field that has text. */
export function isWriting({ unsent, pending }: Conversation): boolean {
  const focused = document.activeElement;
  return Boolean(
    unsent.text.get() ||
      Object.keys(unsent.rewordings.get()).length ||
      pending.all.get().length ||
      focused?.closest("[contenteditable=true]") ||
      (focused?.matches("input, textarea") && (focused as HTMLInputElement).value),
  );
}
