import { type LookRequest, looks, type Value } from "../api/looks";
import { Problem } from "../api/request";
import { words } from "../i18n/language";
import { notifyError } from "../shell/notices";
import { Store } from "../shell/store";
import type { Provider } from "../sync/provider";
import type { LookReader } from "./lookReader";

const TYPING_PAUSE_MS = 700;
const RETRY_MS = 2000;
const PATIENCE_MS = 20_000;

/** `template` is the one under which it was typed. */
type Typed = { kind: "field"; key: string; label: string; value: string; template: string };

export type Change =
  | Typed
  | { kind: "parameter"; key: string; value: Value | null }
  | { kind: "template"; key: string }
  | { kind: "reset"; key: "" };

export interface Refusal {
  change: Typed;
  error: unknown;
}

/**
 * Sends this tab's changes of look, in order and one at a time. Each stays `pending`, and so on
 * screen, until the look that holds it has come back.
 */
export class LookChanges {
  readonly pending = new Store<Change[]>([]);
  /** A refused field still counts as unsaved, until it is typed again or given up. */
  readonly refused = new Store<Refusal[]>([]);
  /** Why the next change could not be sent; it will be tried again. */
  readonly setback = new Store<unknown>(null);
  private sending: Change | null = null;
  private timer: number | undefined;
  private readonly life = new AbortController();

  constructor(
    private readonly documentId: string,
    private readonly provider: Provider,
    private readonly reader: LookReader,
  ) {
    provider.hurry = this.flush;
    document.addEventListener("visibilitychange", this.flush, { signal: this.life.signal });
    let wasOffline = false;
    provider.status.subscribe(() => {
      const [isOffline, before] = [provider.status.get().save === "offline", wasOffline];
      wasOffline = isOffline;
      if (before && !isOffline) this.resume();
    });
    this.pending.set(provider.copy.unsaved.changes);
    this.resume();
  }

  /** For what is typed or dragged: it goes after a pause. */
  draft(change: Change): void {
    const isOther = (other: Change) => other.kind !== change.kind || other.key !== change.key;
    const pending = this.pending.get();
    const last = pending.at(-1);
    const replaces = last && last !== this.sending && !isOther(last);
    this.pending.set([...(replaces ? pending.slice(0, -1) : pending), change]);
    this.refused.set(this.refused.get().filter((each) => isOther(each.change)));
    this.publish();
    this.sendIn(TYPING_PAUSE_MS);
  }

  make(change: Change): void {
    this.draft(change);
    this.flush();
  }

  giveUp(refusal: Refusal): void {
    this.refused.set(this.refused.get().filter((each) => each !== refusal));
    this.publish();
  }

  readonly flush = (): void => {
    clearTimeout(this.timer);
    this.timer = undefined;
    const [next] = this.pending.get();
    if (next && !this.sending && !this.life.signal.aborted) void this.send(next);
  };

  destroy(): void {
    this.life.abort();
    clearTimeout(this.timer);
  }

  private resume(): void {
    this.setback.set(null);
    this.publish();
    this.flush();
  }

  private async send(change: Change): Promise<void> {
    this.sending = change;
    try {
      await this.apply(change);
    } catch (error) {
      if (!isRefusal(error)) {
        this.sending = null;
        this.setback.set(error);
        this.publish();
        return this.sendIn(RETRY_MS);
      }
      if (!this.isSuperseded(change)) this.refuse(change, error);
    }
    this.sending = null;
    this.setback.set(null);
    this.pending.set(this.pending.get().slice(1));
    this.publish();
    if (this.timer === undefined || this.pending.get().length > 1) this.flush();
  }

  private async apply(change: Change): Promise<void> {
    const { provider, reader } = this;
    await provider.whenSynced();
    await reader.read();
    const isOwnField = change.kind === "field" && change.key !== "title";
    if (isOwnField && change.template !== reader.look.get()?.template) {
      throw new Problem("template_changed", "", 422);
    }
    const signal = AbortSignal.timeout(PATIENCE_MS);
    const claim = provider.history.awaitEdit();
    try {
      const { id } = await looks.change(this.documentId, requestFor(change), provider.tab, signal);
      await provider.whenArrived(id, signal).finally(() => claim(id));
    } catch (error) {
      if (!(error instanceof Problem && error.code === "no_change")) throw error;
    }
    await reader.read();
  }

  private refuse(change: Change, error: unknown): void {
    if (change.kind === "field") this.refused.set([...this.refused.get(), { change, error }]);
    else notifyError(words().look.notChanged, error);
  }

  private isSuperseded(change: Change): boolean {
    const later = this.pending.get().slice(1);
    return later.some(({ kind, key }) => kind === change.kind && key === change.key);
  }

  private sendIn(delay: number): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(this.flush, delay);
  }

  private publish(): void {
    const refused = this.refused.get().map(({ change }) => change);
    this.provider.copy.setUnsaved({ changes: [...refused, ...this.pending.get()] });
    if (this.refused.get().length > 0 || this.setback.get()) this.provider.setRequests("failing");
    else this.provider.setRequests(this.pending.get().length > 0 ? "saving" : "saved");
  }
}

/** Whether asking again as it is would be of no use. */
const isRefusal = (error: unknown) =>
  error instanceof Problem && [400, 403, 404, 413, 422].includes(error.status);

function requestFor(change: Change): LookRequest {
  switch (change.kind) {
    case "field":
      return { fields: { [change.key]: change.value } };
    case "parameter":
      return { set: { [change.key]: change.value } };
    case "template":
      return { template: change.key };
    case "reset":
      return { reset: true };
  }
}
