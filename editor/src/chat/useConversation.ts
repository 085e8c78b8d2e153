import type { Editor } from "@tiptap/core";
import { uuidv4 } from "lib0/random";
import { useCallback, useEffect, useRef, useState } from "react";
import { api } from "../api/api";
import { runTurn } from "../api/chatTurn";
import type { ChatMessage } from "../api/types";
import { toFailure } from "../i18n/explain";
import { useLoaded } from "../shell/useLoaded";
import type { Provider } from "../sync/provider";
import { holdSelection, selectedPassage, selectedQuote } from "./passage";

const message = (fields: Partial<ChatMessage> & Pick<ChatMessage, "role">): ChatMessage => ({
  id: uuidv4(),
  text: "",
  status: "complete",
  quote: null,
  error: null,
  edit: null,
  ...fields,
});

/** The stored thread, followed by the turns taken since the page was opened. */
export function useConversation(documentId: string, provider: Provider, editor: Editor) {
  const [stored] = useLoaded(useCallback(() => api.thread(documentId), [documentId]));
  const [recent, setRecent] = useState<ChatMessage[]>([]);
  const turn = useRef<AbortController | null>(null);
  const stop = useCallback(() => turn.current?.abort(), []);
  useEffect(() => stop, [stop]);

  /** Resolves to false if the turn failed with nothing done, and is worth sending again. */
  async function send(text: string): Promise<boolean> {
    turn.current = new AbortController();
    const { signal } = turn.current;
    const question = message({ role: "user", text, quote: selectedQuote(editor.state) });
    let answer = message({ role: "assistant", status: "streaming" });
    setRecent((earlier) => [...earlier, question, answer]);
    function amend(fields: Partial<ChatMessage>) {
      answer = { ...answer, ...fields };
      const amended = answer;
      setRecent((all) => all.map((each) => (each.id === amended.id ? amended : each)));
    }

    const release = holdSelection(editor);
    try {
      await provider.whenSaved(signal);
      await runTurn(
        documentId,
        { message: text, tab: provider.tab, selection: selectedPassage(editor.state) },
        { text: (more) => amend({ text: answer.text + more }), edit: (edit) => amend({ edit }) },
        signal,
      );
      amend({ status: "complete" });
    } catch (error) {
      amend(signal.aborted ? { status: "stopped" } : { status: "failed", error: toFailure(error) });
    }
    release(answer.status === "complete" || answer.edit !== null);
    return answer.status !== "failed" || answer.edit !== null;
  }

  return {
    stored,
    messages: [...(stored.state === "ready" ? stored.value.messages : []), ...recent],
    busy: recent.at(-1)?.status === "streaming",
    send,
    stop,
  };
}
