/** Starts a run and reads its stream. This is loaded with the first run that a page shows. */

import { createParser } from "eventsource-parser";
import { language } from "../i18n/language";
import { Problem } from "../i18n/problem";
import { open } from "./call";
import type { Activity, Chat, Turn } from "./types";

/** What a run has said and done so far. How it ended is read from the stored thread. */
export interface RunSoFar extends Activity {
  text: string;
  /** The model has written something since its last step. */
  isWriting: boolean;
}

type Step = Activity["steps"][number];
type Wait = NonNullable<Activity["wait"]>;

type RunEvent =
  | { name: "run"; data: { id: string } }
  | { name: "text" | "restart"; data: { text: string } }
  | { name: "plan"; data: Pick<Activity, "plan"> }
  | { name: "step"; data: Step & { number: number } }
  | { name: "progress"; data: Activity["progress"] }
  | { name: "wait"; data: Partial<Wait> }
  | { name: "done" | "error" };

/** The server sends something every 15 seconds, so a longer silence is a dead connection. */
const PATIENCE_MS = 40_000;

export class RunStream {
  private readonly reader: ReadableStreamDefaultReader<string> | undefined;
  private readonly waiting: RunEvent[] = [];
  private readonly parser = createParser({
    onEvent: ({ event, data }) =>
      this.waiting.push({ name: event, data: JSON.parse(data) } as RunEvent),
  });

  private constructor({ body }: Response) {
    this.reader = body?.pipeThrough(new TextDecoderStream()).getReader();
  }

  /** Sends a message, and resolves once the server has stored it and named its run. */
  static async start({ kind, id }: Chat, turn: Turn): Promise<{ id: string; stream: RunStream }> {
    const time_zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
    const body = { ...turn, locale: language.get(), time_zone };
    const stream = new RunStream(await open(`POST /${kind}s/{id}/chat`, { path: { id }, body }));
    await stream.fill();
    const first = stream.waiting[0];
    if (first?.name !== "run") throw new Problem("answer_cut");
    return { id: first.data.id, stream };
  }

  static async join(id: string, signal: AbortSignal): Promise<RunStream> {
    return new RunStream(await open("GET /runs/{id}/events", { path: { id }, signal }));
  }

  /**
   * Tells of the run whenever it has grown, and resolves at its end. Throws if the stream is cut
   * or closed. Events that come together are told as one, so a replay does not flicker.
   */
  async read(tell: (run: RunSoFar) => void): Promise<void> {
    let run: RunSoFar = {
      text: "",
      plan: [],
      steps: [],
      progress: null,
      wait: null,
      isWriting: false,
    };
    for (;;) {
      await this.fill();
      const events = this.waiting.splice(0);
      const grown = events.reduce(after, run);
      if (grown !== run) tell(grown);
      run = grown;
      if (events.some(({ name }) => name === "done" || name === "error")) return;
    }
  }

  /** Closes the request, which does not stop the run. */
  close(): void {
    // Only a stream that is broken already refuses.
    this.reader?.cancel().catch(() => {});
  }

  private async fill(): Promise<void> {
    while (this.waiting.length === 0) {
      const patience = setTimeout(() => this.close(), PATIENCE_MS);
      const next = await this.reader?.read().catch(() => undefined);
      clearTimeout(patience);
      if (next?.value === undefined) throw new Problem("answer_cut");
      this.parser.feed(next.value);
    }
  }
}

function after(run: RunSoFar, event: RunEvent): RunSoFar {
  switch (event.name) {
    case "text":
      return { ...run, text: run.text + event.data.text, isWriting: true };
    case "restart":
      return { ...run, text: event.data.text, isWriting: false };
    case "plan":
      return { ...run, plan: event.data.plan };
    case "step": {
      const { number, ...step } = event.data;
      const steps = [...run.steps.slice(0, number), step];
      return { ...run, steps, progress: null, isWriting: false };
    }
    case "progress":
      return { ...run, progress: event.data, isWriting: false };
    case "wait": {
      const { reason, ...counts } = event.data;
      return { ...run, wait: reason ? { reason, ...counts } : null };
    }
    default:
      return run;
  }
}
