import { type AppliedTemplate, templateApi } from "../../api/templates";
import { Problem } from "../../i18n/problem";
import { Store } from "../../state/store";
import { notifyError } from "../../ui/notices";
import type { Provider } from "../provider";
import { words } from "../words";
import {
  type Change,
  type FieldChange,
  isSameTarget,
  rebased,
  requestFor,
  textIn,
  withBases,
  withChange,
} from "./changes";
import type { TemplateReader } from "./templateReader";

const TYPING_PAUSE_MS = 700;
const RETRY_MS = 2000;
/** A colleague's change came first, and takes about this long to reach this tab. */
const CATCH_UP_MS = 250;
const PATIENCE_MS = 20_000;

export interface Refusal {
  change: FieldChange;
  error: unknown;
}

/**
 * Sends this tab's changes of look, in order and one at a time. Each stays `pending`, and so on
 * screen, until the look that holds it has come back.
 */
export class TemplateChanges {
  readonly pending = new Store<Change[]>([]);
  /** A refused field still counts as unsaved, until it is typed again or given up. */
  readonly refused = new Store<Refusal[]>([]);
  /** Why the next change could not be sent; it will be tried again. */
  readonly setback = new Store<unknown>(null);
  /** The first pending change is on its way. */
  private isSending = false;
  private timer: number | undefined;
  private readonly life = new AbortController();

  constructor(
    private readonly documentId: string,
    private readonly provider: Provider,
    private readonly reader: TemplateReader,
  ) {
    provider.hurry = this.flush;
    document.addEventListener("visibilitychange", this.flush, { signal: this.life.signal });
    let wasOffline = false;
    provider.status.subscribe(() => {
      const isOffline = provider.status.get().save === "offline";
      const before = wasOffline;
      wasOffline = isOffline;
      if (before && !isOffline) this.resume();
    });
    this.pending.set(withBases(provider.copy.unsaved.changes, provider.copy.look));
    this.resume();
  }

  /** Returns the server's look with the changes that it does not have, or only with some. */
  appliedLook(changes = this.unsaved()): AppliedTemplate | null {
    const look = this.reader.look.get();
    return look && changes.reduce(withChange, look);
  }

  /**
   * Takes a text that is typed over what is shown. It is merged with what colleagues type there.
   */
  type(change: Extract<Change, { value: unknown }>): void {
    const { pending, refused } = this.outlasting(change);
    const beneath = this.appliedLook([...refused.map((each) => each.change), ...pending]);
    this.draft({ ...change, base: beneath ? textIn(beneath, change) : undefined });
  }

  /** Takes a change that is typed or dragged, and sends it after a pause. */
  draft(change: Change): void {
    const { pending, refused } = this.outlasting(change);
    this.refused.set(refused);
    this.pending.set([...pending, change]);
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
    if (next && !this.isSending && !this.life.signal.aborted) void this.send(next);
  };

  destroy(): void {
    this.life.abort();
    clearTimeout(this.timer);
  }

  private unsaved(): Change[] {
    return [...this.refused.get().map(({ change }) => change), ...this.pending.get()];
  }

  /** Returns the earlier changes that a new one does not replace. */
  private outlasting(change: Change): { pending: Change[]; refused: Refusal[] } {
    const pending = this.pending.get();
    const last = pending.at(-1);
    const isOnItsWay = this.isSending && pending.length === 1;
    const isReplaced = last && !isOnItsWay && isSameTarget(last, change);
    return {
      pending: isReplaced ? pending.slice(0, -1) : pending,
      refused: this.refused.get().filter((each) => !isSameTarget(each.change, change)),
    };
  }

  private resume(): void {
    this.setback.set(null);
    this.publish();
    this.flush();
  }

  private async send(change: Change): Promise<void> {
    this.isSending = true;
    try {
      await this.apply(change);
    } catch (error) {
      if (!isRefusal(error)) {
        this.isSending = false;
        const isBehind = error instanceof Problem && error.code === "edit_conflict";
        this.setback.set(isBehind ? null : error);
        this.publish();
        return this.sendIn(isBehind ? CATCH_UP_MS : RETRY_MS);
      }
      this.refuse(error);
    }
    this.isSending = false;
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
    // Stored as it is sent, so that it adds nothing to the look that comes back with it.
    const look = reader.look.get();
    const sent = look ? rebased(change, look) : change;
    this.pending.set(this.pending.get().with(0, sent));
    this.publish();
    const signal = AbortSignal.timeout(PATIENCE_MS);
    const claim = provider.history.awaitEdit();
    try {
      const { id } = await templateApi.change(
        this.documentId,
        requestFor(sent),
        provider.tab,
        signal,
      );
      await provider.whenArrived(id, signal).finally(() => claim(id));
    } catch (error) {
      if (!(error instanceof Problem && error.code === "no_change")) throw error;
    }
    await reader.read();
  }

  /** Reports the refusal of the first pending change, unless a later one takes its place. */
  private refuse(error: unknown): void {
    const pending = this.pending.get();
    const change = pending[0] as Change;
    const index = pending.findIndex((each, at) => at > 0 && isSameTarget(each, change));
    const later = pending[index];
    if (later && "base" in later && "base" in change) {
      // It was typed over the refused text, whose words must not count as removed by others.
      this.pending.set(pending.with(index, { ...later, base: change.base }));
    }
    if (later) return;
    if (change.kind === "field") this.refused.set([...this.refused.get(), { change, error }]);
    else notifyError(words().syncing.templateNotChanged, error);
  }

  private sendIn(delay: number): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(this.flush, delay);
  }

  private publish(): void {
    this.provider.copy.setUnsaved({ changes: this.unsaved() });
    if (this.refused.get().length > 0 || this.setback.get()) this.provider.setRequests("failing");
    else this.provider.setRequests(this.pending.get().length > 0 ? "saving" : "saved");
  }
}

/** Says whether asking again as it is would be of no use. */
const isRefusal = (error: unknown) =>
  error instanceof Problem && [400, 403, 404, 413, 422].includes(error.status);
