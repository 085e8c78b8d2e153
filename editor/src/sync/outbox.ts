import type { ReportedStatus } from "./history";
import { frames } from "./protocol";

export interface EditReport {
  id: string;
  status: ReportedStatus;
}

/** The number of something that still waits for a connection. */
const UNSENT = Number.POSITIVE_INFINITY;

/** Numbers what this tab sends, and knows what the server has not acknowledged. */
export class Outbox {
  private open = false;
  private sent = 0;
  private acknowledged = 0;
  private lastChange = 0;
  private reports: (EditReport & { n: number })[] = [];

  constructor(private readonly send: (frame: Uint8Array<ArrayBuffer>) => void) {}

  get unsaved(): boolean {
    return this.lastChange > this.acknowledged || this.reports.length > 0;
  }

  get unconfirmed(): { text: boolean; reports: EditReport[] } {
    const reports = this.reports.map(({ id, status }) => ({ id, status }));
    return { text: this.lastChange > this.acknowledged, reports };
  }

  /** Takes on what an earlier tab left unconfirmed. */
  inherit({ text, reports }: Outbox["unconfirmed"]): void {
    if (text) this.lastChange = UNSENT;
    for (const { id, status } of reports) this.report(id, status);
  }

  /** While closed, nothing is queued: the document itself holds what `resume` will send. */
  update(update: Uint8Array): void {
    this.lastChange = this.post((n) => frames.update(n, update));
  }

  report(id: string, status: ReportedStatus): void {
    this.reports.push({ id, status, n: this.post((n) => frames.editReport(n, id, status)) });
  }

  /** Starts again on a new connection, with all that the server lacks. */
  resume(missing: Uint8Array): void {
    this.open = true;
    const n = this.post((number) => frames.update(number, missing));
    if (this.lastChange > this.acknowledged) this.lastChange = n;
    for (const { id, status } of this.reports.splice(0)) this.report(id, status);
  }

  pause(): void {
    this.open = false;
  }

  acknowledge(n: number): void {
    this.acknowledged = Math.max(this.acknowledged, n);
    this.reports = this.reports.filter((report) => report.n > n);
  }

  private post(frame: (n: number) => Uint8Array<ArrayBuffer>): number {
    if (!this.open) return UNSENT;
    this.send(frame(++this.sent));
    return this.sent;
  }
}
