import { type Failure, Problem } from "../i18n/problem";
import { open } from "./call";
import { parseReply } from "./request";
import type {
  Chat,
  Citation,
  DocumentLink,
  Edit,
  Instruction,
  Memory,
  Notice,
  Progress,
  Turn,
} from "./types";

interface TurnEvents {
  text: { text: string };
  edit: Edit;
  progress: Progress;
  document: DocumentLink;
  instructions: { instructions: Instruction[] };
  notice: Notice;
  citations: { citations: Citation[] };
  memory: Memory;
}

type TurnListener = { [Name in keyof TurnEvents]: (data: TurnEvents[Name]) => void };

/**
 * Resolves once the server has stored the message, to the function that follows the turn.
 * That one resolves only once the server has said that the answer is whole.
 */
export async function startTurn({ kind, id }: Chat, turn: Turn, signal: AbortSignal) {
  const { EventSourceParserStream } = await import("eventsource-parser/stream").catch(() => {
    throw new Problem("offline");
  });
  const { body } = await open(`POST /${kind}s/{id}/chat`, { path: { id }, body: turn, signal });
  const events = body
    ?.pipeThrough(new TextDecoderStream())
    .pipeThrough(new EventSourceParserStream())
    .getReader();
  return async (listener: TurnListener): Promise<void> => {
    for (;;) {
      const next = await events?.read().catch(() => undefined);
      if (!next?.value) throw new Problem("answer_cut");
      const { event } = next.value;
      const data = await parseReply(next.value.data);
      if (event === "done") return;
      if (event === "error") throw Problem.of(data as Failure);
      listener[event as keyof TurnEvents]?.(data as never);
    }
  };
}
