import * as Y from "yjs";
import { guardOf } from "./guard";
import type { ReportedStatus } from "./history";
import { type Change, IdSet, type StateVector } from "./merging/ids";
import type { RecoveredText } from "./merging/reconcile";
import { frames } from "./protocol";
import type { Frame } from "./transport";
import { type Rebase, type StoredChange, UNSENT, Unconfirmed } from "./unconfirmed";

export interface EditReport {
  id: string;
  status: ReportedStatus;
}

/** All that the server has not acknowledged, in the form that the browser's copy keeps. */
export interface Owed {
  text: boolean;
  textChanges: StoredChange[];
  reports: EditReport[];
  recovered: RecoveredText[];
}

type Numbered<T> = { n: number; item: T };

/** Numbers what this tab sends, and knows what the server has not acknowledged. */
export class Outbox {
  /** The last entry of the server's log that this tab has applied. */
  seen = 0;
  private readonly doc: Y.Doc;
  private readonly changes: Unconfirmed;
  private open = false;
  private sent = 0;
  private acknowledged = 0;
  private lastChange = 0;
  private reports: Numbered<EditReport>[] = [];
  private recovered: Numbered<RecoveredText>[] = [];

  /** `inherited` is what earlier tabs left unconfirmed. */
  constructor(
    fragment: Y.XmlFragment,
    inherited: Owed,
    private readonly send: (frame: Frame) => void,
  ) {
    this.doc = fragment.doc as Y.Doc;
    this.changes = new Unconfirmed(fragment);
    this.changes.inherit(inherited.textChanges);
    if (inherited.text) this.lastChange = UNSENT;
    for (const report of inherited.reports) this.report(report);
    for (const text of inherited.recovered) this.recover(text);
  }

  get isOpen(): boolean {
    return this.open;
  }

  get hasUnconfirmedChanges(): boolean {
    return !this.changes.isEmpty;
  }

  get unsaved(): boolean {
    return this.lastChange > this.acknowledged || this.reports.length + this.recovered.length > 0;
  }

  get owed(): Owed {
    return {
      text: this.lastChange > this.acknowledged,
      textChanges: this.changes.stored,
      reports: this.reports.map(({ item }) => item),
      recovered: this.recovered.map(({ item }) => item),
    };
  }

  /**
   * Sends an update made here. While closed, nothing is queued: the document itself holds what
   * `resume` will send.
   */
  update(update: Uint8Array, change: Change): void {
    this.lastChange = this.post((n) =>
      frames.update(n, this.seen, guardOf(this.doc, change), update),
    );
    this.changes.add(change, this.lastChange);
  }

  report(item: EditReport): void {
    this.reports.push({ item, n: this.post((n) => frames.editReport(n, item.id, item.status)) });
  }

  recover(item: RecoveredText): void {
    this.recovered.push({ item, n: this.post((n) => frames.recovered(n, item)) });
  }

  /** Applies an update from the server. After a repair, the outbox is closed until `resume`. */
  receive(update: Uint8Array, origin: unknown): Rebase | null {
    const rebase = this.changes.receive(update, origin);
    if (rebase?.wasRepaired) {
      this.pause();
      this.lastChange = UNSENT;
    }
    if (rebase?.recovered) this.recover(rebase.recovered);
    return rebase;
  }

  /** Learns from the server's state vector which changes it has, though it never said so. */
  compare(server: StateVector): void {
    this.changes.confirm(IdSet.between(new Map(), server));
  }

  /** Starts again, with all that the server lacks. */
  resume(server: Uint8Array): void {
    this.open = true;
    const missing = Y.encodeStateAsUpdate(this.doc, server);
    const n = this.post((number) => frames.update(number, this.seen, this.changes.guard, missing));
    this.changes.renumber(n);
    if (this.lastChange > this.acknowledged) this.lastChange = n;
    for (const { item } of this.reports.splice(0)) this.report(item);
    for (const { item } of this.recovered.splice(0)) this.recover(item);
  }

  pause(): void {
    this.open = false;
  }

  /** Closes the outbox when the connection is lost. */
  disconnect(): void {
    this.pause();
    this.changes.doubt();
  }

  acknowledge(n: number): void {
    this.acknowledged = Math.max(this.acknowledged, n);
    this.changes.acknowledge(n);
    this.reports = this.reports.filter((report) => report.n > n);
    this.recovered = this.recovered.filter((text) => text.n > n);
  }

  private post(frame: (n: number) => Frame): number {
    if (!this.open) return UNSENT;
    this.send(frame(++this.sent));
    return this.sent;
  }
}
