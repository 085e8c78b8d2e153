import { EventSourceParserStream } from "eventsource-parser/stream";
import { Problem, request } from "./request";
import type { Edit, Failure, Passage } from "./types";

interface Turn {
  message: string;
  tab: string;
  selection?: Passage;
}

interface TurnListener {
  text(fragment: string): void;
  edit(edit: Edit): void;
}

/** Runs one turn. Resolves only once the server has said that the answer is whole. */
export async function runTurn(
  documentId: string,
  turn: Turn,
  listener: TurnListener,
  signal: AbortSignal,
): Promise<void> {
  const { body } = await request("POST", `/documents/${documentId}/chat`, turn, signal);
  const events = body
    ?.pipeThrough(new TextDecoderStream())
    .pipeThrough(new EventSourceParserStream())
    .getReader();
  for (;;) {
    const next = await events?.read().catch(() => undefined);
    if (!next?.value) throw new Problem("answer_cut");
    const data: unknown = JSON.parse(next.value.data);
    switch (next.value.event) {
      case "text":
        listener.text((data as { text: string }).text);
        break;
      case "edit":
        listener.edit(data as Edit);
        break;
      case "error":
        throw new Problem((data as Failure).code, (data as Failure).detail);
      case "done":
        return;
    }
  }
}
