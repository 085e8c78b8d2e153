import { frames, STOPS, type Stop } from "./protocol";
import type { Connection, Transport } from "./transport";

const TICK_MS = 1000;
const QUIET_BEFORE_PING_MS = 5000;
const PONG_TIMEOUT_MS = 7000;
/** A long document may be on its way, and a frame is heard only once it is whole. */
const FIRST_ANSWER_TIMEOUT_MS = 60_000;
const FIRST_RETRY_MS = 250;
const LONGEST_RETRY_MS = 5000;

interface ChannelListener {
  opened(): void;
  received(frame: Uint8Array): void;
  /** With a `stop`, the channel waits for `connect` instead of trying again. */
  lost(stop: Stop | null): void;
}

/** A connection that comes back by itself, and that does not take silence for health. */
export class Channel {
  private connection: Connection | null = null;
  private phase: "opening" | "open" | "established" = "opening";
  private failures = 0;
  private retry: number | undefined;
  private heardAt = 0;
  private waitingSince: number | null = null;
  private queued = 0;
  private readonly watch = setInterval(() => this.checkPulse(), TICK_MS);

  constructor(
    private readonly transport: Transport,
    private readonly listener: ChannelListener,
  ) {
    addEventListener("online", this.retryNow);
  }

  connect(): void {
    this.disconnect();
    this.phase = "opening";
    this.waitingSince = Date.now();
    this.connection = this.transport({
      opened: () => {
        this.phase = "open";
        this.listener.opened();
      },
      received: (frame) => {
        this.heardAt = Date.now();
        this.waitingSince = null;
        this.listener.received(frame);
      },
      closed: (code) => this.lose((STOPS as Record<number, Stop>)[code] ?? null),
    });
  }

  /** Says that the handshake went through. */
  established(): void {
    this.phase = "established";
    this.failures = 0;
  }

  send(frame: Uint8Array<ArrayBuffer>): void {
    if (this.phase !== "opening") this.connection?.send(frame);
  }

  /** Gives up the present connection, and opens another unless there is a `stop`. */
  private lose(stop: Stop | null = null): void {
    this.disconnect();
    if (!stop) {
      const delay = Math.min(FIRST_RETRY_MS * 2 ** this.failures++, LONGEST_RETRY_MS);
      this.retry = setTimeout(() => this.connect(), delay * (0.5 + Math.random() / 2));
    }
    this.listener.lost(stop);
  }

  destroy(): void {
    this.disconnect();
    clearInterval(this.watch);
    removeEventListener("online", this.retryNow);
  }

  private readonly retryNow = () => {
    if (this.retry !== undefined) this.connect();
  };

  private disconnect(): void {
    clearTimeout(this.retry);
    this.retry = undefined;
    this.connection?.close();
    this.connection = null;
  }

  private checkPulse(): void {
    if (!this.connection) return;
    const now = Date.now();
    const queued = this.connection.queued();
    const isUploading = queued > 0 && queued < this.queued;
    this.queued = queued;
    if (this.waitingSince === null) {
      if (now - this.heardAt < QUIET_BEFORE_PING_MS) return;
      this.waitingSince = now;
      this.send(frames.ping());
    } else if (isUploading) {
      this.waitingSince = now;
    } else {
      const patience = this.phase === "open" ? FIRST_ANSWER_TIMEOUT_MS : PONG_TIMEOUT_MS;
      if (now - this.waitingSince >= patience) this.lose();
    }
  }
}
