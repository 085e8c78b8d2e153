import {
  Awareness,
  applyAwarenessUpdate,
  encodeAwarenessUpdate,
  removeAwarenessStates,
} from "y-protocols/awareness";
import * as Y from "yjs";
import { api } from "../api/api";
import { noteSessionRefused } from "../api/request";
import { type Edit, mayComment, mayWrite, type Role } from "../api/types";
import { words } from "../i18n/language";
import { Problem } from "../i18n/problem";
import { Store } from "../state/store";
import { notify, notifyError } from "../ui/notices";
import { checkBuild } from "../ui/upgrade";
import { Channel } from "./channel";
import { declaration } from "./declaration";
import { History, type ReportedStatus } from "./history";
import { AttributeMerging } from "./merging/attributeMerging";
import { changeOf } from "./merging/ids";
import type { RecoveredText } from "./merging/reconcile";
import type { LocalCopy } from "./offline/localCopy";
import { Outbox } from "./outbox";
import { frames, type Incoming, readFrame, type Stop } from "./protocol";

const ARRIVAL_MS = 5000;
/** After these, the browser's copy goes unless it holds something unsaved. */
const UNWANTED_AFTER: (Stop | null)[] = ["no_access", "other_epoch", "signed_out"];

export type SaveState = "connecting" | "saved" | "saving" | "offline" | "failing" | "stopped";

type RequestState = Extract<SaveState, "saved" | "saving" | "failing">;

/** Of the suggestions typed here. Null while editing. */
type DraftState = RequestState | "opening" | null;

export interface SyncStatus {
  save: SaveState;
  /** The document has arrived once, so there is something to show. */
  loaded: boolean;
  unsaved: boolean;
  textFailing: boolean;
  role: Role;
  /** What is typed goes into the document; or else into a suggestion. */
  writable: boolean;
  suggesting: boolean;
  stop: Stop | "crashed" | null;
}

/** An edit has moved: by this tab's undo or redo, if `travelled` says where to. */
export interface EditNews {
  step: string;
  travelled?: ReportedStatus;
}

/** Accepting and rejecting are an editor's, even one who is suggesting. */
export const maySettle = ({ role, stop }: SyncStatus) => mayWrite(role) && !stop;

const isCalm = ({ save, loaded, writable, suggesting }: SyncStatus) =>
  loaded && (writable || suggesting) && (save === "saved" || save === "saving");

/** Keeps one document in step with the server, and says truthfully whether it is saved. */
export class Provider {
  readonly doc: Y.Doc;
  readonly fragment: Y.XmlFragment;
  readonly awareness: Awareness;
  readonly tab: string;
  readonly history: History;
  readonly status: Store<SyncStatus>;
  /** The status, without the "saving" and "saved" that each key brings: for what is drawn. */
  readonly standing: Store<SyncStatus>;
  readonly editNews = new Store<EditNews | null>(null);
  /** The latest full restore: its edit, and the name of whoever made it. */
  readonly restoreNews = new Store<{ id: string; by: string } | null>(null);
  /** Each goes up: when the comments change, and on connecting, since news may have been missed. */
  readonly commentNews = new Store(0);
  readonly connections = new Store(0);
  /** Goes up when the server has kept some text that it could not place. */
  readonly recoveryNews = new Store(0);
  /** Set from an edit's announcement until its update is in the page. */
  arrivingEdit: { isOwn: boolean } | null = null;

  /** Has what waits to travel by request, such as a field being typed, sent now. */
  hurry = () => {};

  private readonly channel: Channel;
  private readonly outbox: Outbox;
  /** A catch-up waits for the server's state vector, which tells what it has of ours. */
  private catchUp: Uint8Array | null = null;
  private role: Role;
  private link: "connecting" | "online" | "offline" = "connecting";
  private loaded = false;
  private diskFailing = false;
  private isDiscarded = false;
  private isPageBroken = false;
  private stop: Stop | null = null;
  private requests: RequestState = "saved";
  private draft: DraftState;
  /** Called whenever anything may have changed. */
  private readonly waiting = new Set<() => void>();

  constructor(readonly copy: LocalCopy) {
    const { info, doc, tab } = copy;
    this.doc = doc;
    this.tab = tab;
    this.fragment = doc.getXmlFragment("default");
    this.awareness = new Awareness(doc);
    this.role = info.role;
    this.draft = info.role === "commenter" ? "opening" : null;
    this.loaded = copy.hasContent;
    // A newer tab may have left nodes in the copy that this one does not know.
    if (info.schema_version > declaration.version) this.stop = "other_schema";
    // Merges and undo read deleted text. It is dropped when the copy is next opened.
    doc.gc = false;
    this.outbox = new Outbox(this.fragment, copy.owed, (frame) => this.channel.send(frame));
    this.status = new Store(this.describe());
    this.standing = new Store(this.status.get());
    this.history = new History(this.fragment, {
      report: (step, travelled) => {
        this.outbox.report({ id: step, status: travelled });
        this.editNews.set({ step, travelled });
        this.publish();
      },
      undo: (id) => this.undoOnServer(id),
      coming: () => (this.requests === "saving" ? this.whenSaved() : null),
      recover: (text) => this.recover(text),
    });
    const account = copy.copyStore?.accountId;
    const hello = frames.hello({ tab, account, schema: declaration.version, epoch: info.epoch });
    const destination = { path: `/sync/${info.id}`, hello };
    this.channel = new Channel(destination, {
      opened: () => this.askToCatchUp(),
      received: (frame) => {
        this.handle(readFrame(frame));
        this.publish();
      },
      lost: (stop) => this.goOffline(stop),
      switching: () => this.unlink("connecting"),
    });
    this.doc.on("update", (update, origin, _doc, transaction) => {
      const isOwn = origin !== this && origin !== this.history && mayWrite(this.role);
      copy.add(update, isOwn ? "typed here" : "from the server");
      if (!isOwn) return;
      this.outbox.update(update, changeOf(transaction));
      this.publish();
    });
    this.awareness.on("update", (_changes: unknown, origin: unknown) => {
      if (origin !== "local" || this.link !== "online") return;
      this.channel.send(
        frames.presence(encodeAwarenessUpdate(this.awareness, [this.doc.clientID])),
      );
    });
    new AttributeMerging(this);
    if (!this.stop) this.channel.connect();
  }

  /** Tries again after a stop. */
  reconnect(): void {
    this.channel.connect();
  }

  /** Resolves once the server holds all that was typed here; rejects if it cannot for now. */
  whenSaved(signal?: AbortSignal): Promise<void> {
    this.hurry();
    return this.when(() => this.saveState(), signal);
  }

  /** The same, for the text alone. */
  whenSynced(): Promise<void> {
    return this.when(() => this.socketState());
  }

  /** Resolves once an edit that this tab asked for is in its copy of the document. */
  whenArrived(editId: string, signal: AbortSignal): Promise<void> {
    const awaited = () => (this.link === "online" ? "saving" : "offline");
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
    this.requests = state;
    this.publish();
  }

  setDraft(state: DraftState): void {
    this.draft = state;
    this.publish();
  }

  /** Has the server keep some text for this person, since the document has no place for it. */
  recover(text: RecoveredText): void {
    this.outbox.recover(text);
    this.publish();
  }

  /** The page cannot show the document any more, and must be reloaded. What it sent is still saved. */
  giveUpPage(): void {
    this.isPageBroken = true;
    this.publish();
  }

  /** Closing the tab now would lose something. */
  get isAtRisk(): boolean {
    return this.status.get().unsaved && !this.copy.isKept && !this.isDiscarded;
  }

  /** Gives up what is unsaved, here and in the browser's copy. The page must then be reloaded. */
  async discard(): Promise<void> {
    this.channel.destroy();
    await this.copy.discard();
    this.isDiscarded = true;
  }

  async destroy(): Promise<void> {
    const closed = this.copy.close();
    this.awareness.destroy();
    this.channel.destroy();
    await closed;
    this.doc.destroy();
  }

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

  private handle(message: Incoming): void {
    switch (message.type) {
      case "welcome":
        // The role holds for the whole connection: the server closes it when rights change.
        this.role = message.role;
        this.copy.note({ role: message.role });
        this.stop = null;
        this.awareness.setLocalStateField("user", message.user);
        break;
      case "catchUp":
        // The server's state vector comes next, and opens the outbox again.
        this.outbox.pause();
        if (this.outbox.hasUnconfirmedChanges) this.catchUp = message.bytes;
        else this.receive(message.bytes, this);
        this.arrivingEdit = null;
        this.loaded = true;
        break;
      case "update":
        if (this.catchUp) this.catchUp = Y.mergeUpdates([this.catchUp, message.bytes]);
        else this.receive(message.bytes, this);
        this.arrivingEdit = null;
        break;
      case "stateVector":
        this.resume(message.bytes);
        break;
      case "stale":
        if (this.outbox.isOpen) this.sendAgain();
        break;
      case "presence":
        applyAwarenessUpdate(this.awareness, message.bytes, this);
        break;
      case "ownEdit":
        this.arrivingEdit = { isOwn: true };
        this.history.applyEdit(message.id, (origin) => this.receive(message.bytes, origin));
        this.arrivingEdit = null;
        break;
      case "patch":
        this.arrivingEdit = { isOwn: false };
        this.history.overtaken(message.id);
        break;
      case "saved":
        this.diskFailing = false;
        this.outbox.acknowledge(message.n);
        break;
      case "unsaved":
        this.diskFailing = true;
        break;
      case "comments":
        this.commentNews.set(this.commentNews.get() + 1);
        break;
      case "restored":
        // Sync by requests repeats the news for a while.
        if (message.id !== this.restoreNews.get()?.id) this.restoreNews.set(message);
        break;
      case "recovered":
        this.recoveryNews.set(this.recoveryNews.get() + 1);
        break;
      case "edit":
        this.editNews.set({ step: message.id });
        break;
    }
    if ("seq" in message) this.outbox.seen = Math.max(this.outbox.seen, message.seq ?? 0);
  }

  private receive(update: Uint8Array, origin: unknown): void {
    const wasOpen = this.outbox.isOpen;
    const rebase = this.outbox.receive(update, origin);
    if (rebase?.keptTheirs) notify({ tone: "warning", ...words().recovered.keptTheirs });
    if (rebase?.keptBoth) notify({ tone: "warning", ...words().recovered.keptBoth });
    if (wasOpen && !this.outbox.isOpen) this.sendAgain();
  }

  private askToCatchUp(): void {
    this.channel.send(frames.stateVector(Y.encodeStateVector(this.doc)));
  }

  /** What was sent clashed with a colleague's change. It goes again, once the two are merged. */
  private sendAgain(): void {
    this.outbox.pause();
    if (this.channel.keepsOrder) this.askToCatchUp();
    else this.channel.replace();
  }

  private resume(serverVector: Uint8Array): void {
    this.outbox.pause();
    this.outbox.compare(Y.decodeStateVector(serverVector));
    if (this.catchUp) this.receive(this.catchUp, this);
    this.catchUp = null;
    if (mayWrite(this.role)) this.outbox.resume(serverVector);
    if (this.link === "online") return;
    if (this.link === "offline") void checkBuild();
    this.link = "online";
    this.diskFailing = false;
    this.channel.established();
    this.connections.set(this.connections.get() + 1);
    // A newer clock, or peers that saw us leave would ignore our return.
    this.awareness.setLocalState(this.awareness.getLocalState());
  }

  private goOffline(stop: Stop | null): void {
    this.stop = stop;
    this.unlink("offline");
    if (stop === "signed_out") noteSessionRefused();
  }

  private unlink(link: "connecting" | "offline"): void {
    this.link = link;
    this.catchUp = null;
    this.arrivingEdit = null;
    this.diskFailing = false;
    this.outbox.disconnect();
    const others = [...this.awareness.meta.keys()].filter((id) => id !== this.doc.clientID);
    removeAwarenessStates(this.awareness, others, this);
    // Without their clocks, the states that the server repeats on our return count as new.
    for (const id of others) this.awareness.meta.delete(id);
    this.publish();
  }

  private async undoOnServer(id: string): Promise<boolean> {
    try {
      await this.whenSaved();
      await api.settleEdit(id, "undo");
      return true;
    } catch (error) {
      notifyError(words().edit.notUndone, error);
      return error instanceof Problem && error.status === 409;
    }
  }

  private saveState(): SaveState {
    const socket = this.socketState();
    if (this.requests === "saved") return socket;
    if (socket === "stopped") return "failing";
    return socket === "saved" || socket === "saving" ? this.requests : socket;
  }

  private socketState(): SaveState {
    const { unsaved } = this.outbox;
    if (this.stop) return unsaved ? "failing" : "stopped";
    if (this.link !== "online") return this.diskFailing ? "failing" : this.link;
    if (!unsaved) return "saved";
    return this.diskFailing || !mayWrite(this.role) ? "failing" : "saving";
  }

  private describe(): SyncStatus {
    const { draft } = this;
    const stop = this.stop ?? (this.isPageBroken ? "crashed" : null);
    const save = stop === "crashed" ? "stopped" : this.saveState();
    const ofDraft = draft === "opening" ? "connecting" : draft;
    return {
      save: (save === "saved" && ofDraft) || save,
      loaded: this.loaded,
      unsaved: this.outbox.unsaved || this.requests !== "saved",
      textFailing: this.socketState() === "failing",
      role: this.role,
      writable: mayWrite(this.role) && !stop && !draft,
      suggesting: mayComment(this.role) && !stop && !!draft && draft !== "opening",
      stop,
    };
  }

  private publish(): void {
    const next = this.describe();
    this.copy.setOwed(this.outbox.owed);
    this.copy.setWanted(next.unsaved || !UNWANTED_AFTER.includes(this.stop));
    if (JSON.stringify(next) !== JSON.stringify(this.status.get())) {
      const last = this.standing.get();
      const isAlike = next.writable === last.writable && next.role === last.role;
      if (!isAlike || !isCalm(next) || !isCalm(last)) this.standing.set(next);
      this.status.set(next);
    }
    for (const check of [...this.waiting]) check();
  }
}
