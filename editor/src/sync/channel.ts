import { byRequests } from "./byRequests";
import { frames, STOPS, type Stop } from "./protocol";
import { bySocket, type Connection, type Destination, type Transport } from "./transport";

const TICK_MS = 1000;
const QUIET_BEFORE_PING_MS = 5000;
const PONG_TIMEOUT_MS = 7000;
/** A long document may be on its way, and a frame is heard only once it is whole. */
const FIRST_ANSWER_TIMEOUT_MS = 60_000;
/** A socket that has said nothing by then may be held by a proxy. */
const SOCKET_WELCOME_MS = 4000;
const FIRST_PROBE_MS = 3000;
const LONGEST_PROBE_MS = 120_000;
const FIRST_RETRY_MS = 250;
const LONGEST_RETRY_MS = 5000;

interface ChannelListener {
  opened(): void;
  received(frame: Uint8Array): void;
  /** With a `stop`, the channel waits for `connect` instead of trying again. */
  lost(stop: Stop | null): void;
  /** The connection is being replaced by another. */
  switching(): void;
}

/** The last that worked in this tab, so that each document need not find it out again. */
let workingTransport: Transport = bySocket;

/**
 * A connection that comes back by itself, and that does not take silence for health. It is a socket
 * if one gets through, and else requests.
 */
export class Channel {
  private connection: Connection | null = null;
  private phase: "opening" | "open" | "established" = "opening";
  private isHeard = false;
  private transport = workingTransport;
  private probe: Connection | null = null;
  private probing: number | undefined;
  private failures = 0;
  private retry: number | undefined;
  private heardAt = 0;
  private waitingSince: number | null = null;
  private queued = 0;
  private readonly watch = setInterval(() => this.checkPulse(), TICK_MS);

  constructor(
    private readonly destination: Destination,
    private readonly listener: ChannelListener,
  ) {
    addEventListener("online", this.retryNow);
  }

  connect(transport = workingTransport): void {
    this.disconnect();
    this.transport = transport;
    this.isHeard = false;
    this.phase = "opening";
    this.waitingSince = Date.now();
    this.connection = transport(this.destination, {
      opened: () => {
        this.phase = "open";
        this.listener.opened();
      },
      received: (frame) => {
        this.isHeard = true;
        this.heardAt = Date.now();
        this.waitingSince = null;
        this.listener.received(frame);
      },
      closed: (code) => this.lose((STOPS as Record<number, Stop>)[code] ?? null),
    });
  }

  /** Says whether the server reads all that is sent as one stream. A request knows of no other. */
  get keepsOrder(): boolean {
    return this.transport === bySocket;
  }

  /** Drops the connection, with all that waits in it, for a new one. */
  replace(transport = this.transport): void {
    this.listener.switching();
    this.connect(transport);
  }

  /** Says that the handshake went through. */
  established(): void {
    this.phase = "established";
    this.failures = 0;
    workingTransport = this.transport;
    if (this.transport === byRequests) this.probeIn(FIRST_PROBE_MS);
  }

  send(frame: Uint8Array<ArrayBuffer>): void {
    if (this.phase !== "opening") this.connection?.send(frame);
  }

  /** Gives up the present connection, and opens another unless there is a `stop`. */
  private lose(stop: Stop | null = null): void {
    this.disconnect();
    if (!stop && !this.isHeard && this.transport === bySocket) this.connect(byRequests);
    else {
      const delay = Math.min(FIRST_RETRY_MS * 2 ** this.failures++, LONGEST_RETRY_MS);
      if (!stop) this.retry = setTimeout(() => this.connect(), delay * (0.5 + Math.random() / 2));
      this.listener.lost(stop);
    }
  }

  private probeIn(delay: number): void {
    this.stopProbing();
    this.probing = setTimeout(() => {
      this.probeIn(Math.min(2 * delay, LONGEST_PROBE_MS));
      this.probe = bySocket(this.destination, {
        opened() {},
        closed() {},
        received: () => this.replace(bySocket),
      });
    }, delay);
  }

  private stopProbing(): void {
    clearTimeout(this.probing);
    this.probe?.close();
    this.probe = null;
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
    this.stopProbing();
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
      if (now - this.waitingSince >= this.patience()) this.lose();
    }
  }

  private patience(): number {
    if (!this.isHeard && this.transport === bySocket) return SOCKET_WELCOME_MS;
    return this.phase === "open" ? FIRST_ANSWER_TIMEOUT_MS : PONG_TIMEOUT_MS;
  }
}
