import { Awareness } from "y-protocols/awareness";
import type * as Y from "yjs";
import { api } from "../api/api";
import type { Edit } from "../api/types";
import { Problem } from "../i18n/problem";
import { Store } from "../state/store";
import { notifyError } from "../ui/notices";
import { Exchange } from "./exchange";
import { History } from "./history";
import { AttributeMerging } from "./merging/attributeMerging";
import type { RecoveredText } from "./merging/reconcile";
import { News } from "./news";
import type { LocalCopy } from "./offline/localCopy";
import type { Stop } from "./protocol";
import {
  isSameStanding,
  type PageFacts,
  type RequestState,
  type SaveState,
  type SuggestionState,
  type SyncStatus,
  saveState,
  statusOf,
  textState,
} from "./status";
import { words } from "./words";

const ARRIVAL_MS = 5000;
/** After these, the browser's copy goes unless it holds something unsaved. */
const UNWANTED_AFTER: (Stop | null)[] = ["no_access", "other_epoch", "signed_out"];

/** An open document as the page sees it: its CRDT, its undo history, and whether it is saved. */
export class Provider {
  readonly doc: Y.Doc;
  readonly fragment: Y.XmlFragment;
  readonly awareness: Awareness;
  readonly tab: string;
  readonly history: History;
  readonly status: Store<SyncStatus>;
  /** The status, without the "saving" and "saved" that each key brings: for what is drawn. */
  readonly standing: Store<SyncStatus>;
  readonly news = new News();

  /** Has what waits to travel by request, such as a field being typed, sent now. */
  hurry = () => {};

  private readonly exchange: Exchange;
  private readonly page: PageFacts;
  private isDiscarded = false;
  /** Each is called whenever anything may have changed. */
  private readonly waiting = new Set<() => void>();

  constructor(readonly copy: LocalCopy) {
    const { info, doc, tab } = copy;
    this.doc = doc;
    this.tab = tab;
    this.fragment = doc.getXmlFragment("default");
    this.awareness = new Awareness(doc);
    // Merges and undo read deleted text. It is dropped when the copy is next opened.
    doc.gc = false;

    this.history = new History(this.fragment, {
      report: (step, travelled) => {
        this.exchange.outbox.report({ id: step, status: travelled });
        this.news.edits.set({ step, travelled });
        this.publish();
      },
      undo: (id) => this.undoOnServer(id),
      coming: () => (this.page.requests === "saving" ? this.whenSaved() : null),
      recover: (text) => this.recover(text),
    });
    this.exchange = new Exchange(copy, this.awareness, this.history, this.news, () =>
      this.publish(),
    );

    const suggestions = info.role === "commenter" ? "opening" : null;
    this.page = { requests: "saved", suggestions, isBroken: false };
    this.status = new Store(statusOf(this.exchange, this.page));
    this.standing = new Store(this.status.get());

    new AttributeMerging(this);
    if (!this.exchange.stop) this.exchange.connect();
  }

  /** Says whose edit is arriving, from its announcement until its update is in the page. */
  get arrivingEdit(): { isOwn: boolean } | null {
    return this.exchange.arrivingEdit;
  }

  /** Tries again after a stop. */
  reconnect(): void {
    this.exchange.connect();
  }

  /** Resolves once the server holds all that was typed here; rejects if it cannot for now. */
  whenSaved(signal?: AbortSignal): Promise<void> {
    this.hurry();
    return this.when(() => saveState(this.exchange, this.page), signal);
  }

  /** Resolves once the server holds the text, whatever becomes of the fields. */
  whenSynced(): Promise<void> {
    return this.when(() => textState(this.exchange));
  }

  /** Resolves once an edit that this tab asked for is in its copy of the document. */
  whenArrived(editId: string, signal: AbortSignal): Promise<void> {
    const awaited = () => (this.exchange.link === "online" ? "saving" : "offline");
    return this.when(() => (this.history.hasReceived(editId) ? "saved" : awaited()), signal);
  }

  /** Has the server make an edit, as one step of this tab's Ctrl+Z. */
  async askForEdit(ask: (tab: string) => Promise<Edit>): Promise<Edit> {
    await this.whenSaved();
    const claim = this.history.awaitEdit();
    const edit = await ask(this.tab);
    // It is applied, whether or not it comes by the socket in time.
    await Promise.allSettled([this.whenArrived(edit.id, AbortSignal.timeout(ARRIVAL_MS))]);
    claim(edit.id);
    return edit;
  }

  /** Changes that travel by request count towards the state, as typing does. */
  setRequests(state: RequestState): void {
    this.page.requests = state;
    this.publish();
  }

  /** Suggestions count towards the state too. While there is one, no key reaches the document. */
  setSuggestions(state: SuggestionState): void {
    this.page.suggestions = state;
    this.publish();
  }

  /** Has the server keep some text for this person, since the document has no place for it. */
  recover(text: RecoveredText): void {
    this.exchange.outbox.recover(text);
    this.publish();
  }

  /**
   * Notes that the page cannot show the document any more, and must be reloaded. What it sent is
   * still saved.
   */
  giveUpPage(): void {
    this.page.isBroken = true;
    this.publish();
  }

  /** Says whether closing the tab now would lose something. */
  get isAtRisk(): boolean {
    return this.status.get().unsaved && !this.copy.isKept && !this.isDiscarded;
  }

  /** Gives up what is unsaved, here and in the browser's copy. The page must then be reloaded. */
  async discard(): Promise<void> {
    this.exchange.destroy();
    await this.copy.discard();
    this.isDiscarded = true;
  }

  async destroy(): Promise<void> {
    const closed = this.copy.close();
    this.awareness.destroy();
    this.exchange.destroy();
    await closed;
    this.doc.destroy();
  }

  /** Resolves when `state` is "saved", and rejects when it is neither that nor on its way there. */
  private when(state: () => SaveState, signal?: AbortSignal): Promise<void> {
    return new Promise((resolve, reject) => {
      const check = () => {
        const now = state();
        if (!signal?.aborted && (now === "saving" || now === "connecting")) return;
        this.waiting.delete(check);
        if (signal?.aborted) reject(signal.reason);
        else if (now === "saved") resolve();
        else reject(new Problem(this.status.get().unsaved ? "unsaved" : "offline"));
      };
      signal?.addEventListener("abort", check);
      this.waiting.add(check);
      check();
    });
  }

  /** Has the server undo an edit. Says whether the step is spent, as it is after a conflict too. */
  private async undoOnServer(id: string): Promise<boolean> {
    try {
      await this.whenSaved();
      await api.settleEdit(id, "undo");
      return true;
    } catch (error) {
      notifyError(words().syncing.notUndone, error);
      return error instanceof Problem && error.status === 409;
    }
  }

  /** Tells the browser's copy, the page and whoever waits how things now stand. */
  private publish(): void {
    const next = statusOf(this.exchange, this.page);
    this.copy.setOwed(this.exchange.outbox.owed);
    this.copy.setWanted(next.unsaved || !UNWANTED_AFTER.includes(this.exchange.stop));
    if (JSON.stringify(next) !== JSON.stringify(this.status.get())) {
      if (!isSameStanding(next, this.standing.get())) this.standing.set(next);
      this.status.set(next);
    }
    for (const check of [...this.waiting]) check();
  }
}
