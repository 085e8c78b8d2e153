/** A connection made of HTTP requests, for where no WebSocket gets through. */

import { CLOSED, frames, joinFrames, readFrame, sentKind, splitFrames } from "./protocol";
import type { Connection, ConnectionListener, Destination, Frame, Transport } from "./transport";

const MOST_FRAMES = 900;
const RESEND_MS = 1000;
/** The server answers within 20 seconds; the rest is for a long document to travel. */
const PATIENCE_MS = 45_000;
const SLOWEST_BYTES_PER_MS = 10;
/** A browser has six connections to a server, so a hidden tab holds one only now and then. */
const HIDDEN_POLL_MS = 1500;
const HIDDEN_REST_MS = 6000;

export const byRequests: Transport = (to, listener) => new Requests(to, listener);

const rest = (delay: number) => new Promise((later) => setTimeout(later, delay));

class Requests implements Connection {
  /** Each frame stays until it is answered, since a request knows nothing of the one before. */
  private queue: Frame[] = [];
  private presence: Frame | null = null;
  private cursor: string | null = null;
  private role: string | null = null;
  private isSending = false;
  private readonly life = new AbortController();

  constructor(
    private readonly to: Destination,
    private readonly listener: ConnectionListener,
  ) {
    this.run(async () => {
      const reply = await this.post([]);
      listener.opened();
      this.take(reply);
    });
  }

  send(frame: Frame): void {
    const { kind } = sentKind(frame);
    // A ping does not wait behind a long upload, which would then pass for a dead connection.
    if (kind === "ping") this.run(async () => this.take(await this.post([frame])));
    else if (kind === "presence") this.presence = frame;
    else this.queue.push(frame);
    if (this.isSending) return;
    this.isSending = true;
    queueMicrotask(() => this.run(() => this.sendAll()));
  }

  queued(): number {
    return 0;
  }

  close(): void {
    if (this.presence && !this.life.signal.aborted) {
      const body = joinFrames([this.to.hello, this.presence]);
      // A goodbye. If it is lost, the others see this tab leave a little later.
      fetch(this.to.path, { method: "POST", body, keepalive: true }).catch(() => {});
    }
    this.life.abort();
  }

  private async sendAll(): Promise<void> {
    while (this.queue.length > 0 || this.presence) {
      const sent = this.queue.slice(0, MOST_FRAMES);
      const all = this.presence ? [...sent, this.presence] : sent;
      this.presence = null;
      this.take(await this.post(all));
      if (sent[0] && this.queue[0] === sent[0]) await rest(RESEND_MS);
    }
    this.isSending = false;
  }

  private async poll(): Promise<void> {
    for (;;) {
      const glance = new AbortController();
      const timer = setInterval(() => document.hidden && glance.abort(), HIDDEN_POLL_MS);
      try {
        this.take(await this.post([], `?cursor=${this.cursor}`, glance.signal));
      } catch (error) {
        if (!glance.signal.aborted) throw error;
        await new Promise((later) => {
          const signal = AbortSignal.timeout(HIDDEN_REST_MS);
          document.addEventListener("visibilitychange", later, { signal });
          signal.addEventListener("abort", later);
        });
      } finally {
        clearInterval(timer);
      }
    }
  }

  private async post(sent: Frame[], query = "", ...signals: AbortSignal[]): Promise<Uint8Array[]> {
    const body = joinFrames([this.to.hello, ...sent]);
    const patience = AbortSignal.timeout(
      PATIENCE_MS + Math.ceil(body.length / SLOWEST_BYTES_PER_MS),
    );
    const signal = AbortSignal.any([this.life.signal, patience, ...signals]);
    const reply = await fetch(this.to.path + query, { method: "POST", body, signal });
    if (reply.ok) return splitFrames(new Uint8Array(await reply.arrayBuffer()));
    // Only the server's own refusals count, not a proxy's.
    const { code } = (await reply.json()) as { code: string };
    if (code === "storage_failed" && !query) return [frames.unsaved()];
    if (code === "not_signed_in") this.end(CLOSED.signed_out);
    if (code === "not_found") this.end(CLOSED.no_access);
    throw new Error(`The server answered ${reply.status}.`);
  }

  private take(reply: Uint8Array[]): void {
    for (const frame of reply) {
      if (this.life.signal.aborted) return;
      const message = readFrame(frame);
      if (message.type === "close") this.end(message.code);
      else if (message.type === "cursor") this.advance(message.cursor);
      else if (message.type === "welcome" && this.role) {
        if (message.role !== this.role) this.end(CLOSED.interrupted);
      } else {
        if (message.type === "welcome") this.role = message.role;
        if (message.type === "saved") {
          this.queue = this.queue.filter((each) => (sentKind(each).n ?? Infinity) > message.n);
        }
        this.listener.received(frame);
      }
    }
  }

  private advance(cursor: string): void {
    const isFirst = this.cursor === null;
    this.cursor = cursor;
    if (!isFirst) return;
    this.queue = this.queue.filter((each) => sentKind(each).kind !== "stateVector");
    this.run(() => this.poll());
  }

  private run(work: () => Promise<void>): void {
    work().catch(() => this.end(CLOSED.interrupted));
  }

  private end(code: number): void {
    if (this.life.signal.aborted) return;
    this.life.abort();
    this.listener.closed(code);
  }
}
