import type { RunSoFar, RunStream } from "../../api/chatTurn";
import { Problem } from "../../i18n/problem";
import type { LiveRun } from "./entries";

const FIRST_PAUSE_MS = 250;
const LONGEST_PAUSE_MS = 5000;

export const loadRunStream = () =>
  import("../../api/chatTurn").then(
    (module) => module.RunStream,
    () => Promise.reject(new Problem("offline")),
  );

interface Listener {
  changed(): void;
  /** Loads the stored thread, which alone says that a run has ended. Gives false if it cannot. */
  check(): Promise<boolean>;
}

/** Follows one run, through cut streams and restarts of the server, until it is closed. */
export class Follower {
  private readonly life = new AbortController();

  /** Without a `stream`, it joins the run. */
  constructor(
    private readonly id: string,
    public live: LiveRun,
    private readonly listener: Listener,
    private stream?: RunStream,
  ) {
    void this.follow();
  }

  close(): void {
    this.life.abort();
    this.stream?.close();
  }

  private async follow(): Promise<void> {
    const { signal } = this.life;
    let pause = FIRST_PAUSE_MS;
    while (!signal.aborted) {
      try {
        this.stream ??= await this.join();
        await this.stream.read((soFar) => {
          if (this.hear(soFar)) pause = FIRST_PAUSE_MS;
        });
      } catch (error) {
        if (signal.aborted) return;
        console.warn("A run's stream was cut.", error);
      }
      this.stream = undefined;
      this.set({ isCut: !(await this.listener.check()) });
      await new Promise((later) => setTimeout(later, pause));
      pause = Math.min(2 * pause, LONGEST_PAUSE_MS);
    }
  }

  private async join(): Promise<RunStream> {
    // A browser has six connections to a server, and tabs that nobody sees must not take them all.
    if (document.hidden) {
      await new Promise((shown) =>
        document.addEventListener("visibilitychange", shown, { once: true }),
      );
    }
    const stream = await (await loadRunStream()).join(this.id, this.life.signal);
    this.set({ isCut: false });
    return stream;
  }

  /** Gives false for a replay of what was known. */
  private hear(soFar: RunSoFar): boolean {
    const gist = (run?: RunSoFar) => JSON.stringify({ ...run, isWriting: null });
    const isNews = gist(soFar) !== gist(this.live.soFar);
    if (isNews) this.set({ soFar, heardAt: Date.now() });
    return isNews;
  }

  private set(fields: Partial<LiveRun>): void {
    this.live = { ...this.live, ...fields };
    if (!this.life.signal.aborted) this.listener.changed();
  }
}
