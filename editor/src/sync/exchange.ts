import { type Awareness, applyAwarenessUpdate } from "y-protocols/awareness";
import * as Y from "yjs";
import { noteSessionRefused } from "../api/request";
import { mayWrite, type Role } from "../api/types";
import { notify } from "../ui/notices";
import { checkBuild } from "../ui/upgrade";
import { Channel } from "./channel";
import { declaration } from "./declaration";
import type { History } from "./history";
import { changeOf } from "./merging/ids";
import type { News } from "./news";
import type { LocalCopy } from "./offline/localCopy";
import { Outbox } from "./outbox";
import { announceReturn, forgetOthers, ownPresence } from "./presence";
import { frames, type Incoming, readFrame, type Stop } from "./protocol";
import type { ExchangeFacts } from "./status";
import { words } from "./words";

/**
 * Speaks the sync protocol for one document: the handshake, and then updates in both directions.
 */
export class Exchange implements ExchangeFacts {
  link: ExchangeFacts["link"] = "connecting";
  role: Role;
  stop: Stop | null = null;
  loaded: boolean;
  diskFailing = false;
  /** Set from an edit's announcement until its update is in the page. */
  arrivingEdit: { isOwn: boolean } | null = null;
  readonly outbox: Outbox;

  private readonly doc: Y.Doc;
  private readonly channel: Channel;
  /** A catch-up waits for the server's state vector, which tells what it has of ours. */
  private catchUp: Uint8Array | null = null;

  /** It sends nothing until `connect`. It calls `changed` whenever one of its facts may have. */
  constructor(
    private readonly copy: LocalCopy,
    private readonly awareness: Awareness,
    private readonly history: History,
    private readonly news: News,
    private readonly changed: () => void,
  ) {
    const { info, doc, tab } = copy;
    this.doc = doc;
    this.role = info.role;
    this.loaded = copy.hasContent;
    // A newer tab may have left nodes in the copy that this one does not know.
    if (info.schema_version > declaration.version) this.stop = "other_schema";
    this.outbox = new Outbox(doc.getXmlFragment("default"), copy.owed, (frame) =>
      this.channel.send(frame),
    );

    const account = copy.copyStore?.accountId;
    const hello = frames.hello({ tab, account, schema: declaration.version, epoch: info.epoch });
    const destination = { path: `/sync/${info.id}`, hello };
    this.channel = new Channel(destination, {
      opened: () => this.askToCatchUp(),
      received: (frame) => {
        this.handle(readFrame(frame));
        changed();
      },
      lost: (stop) => this.goOffline(stop),
      switching: () => this.unlink("connecting"),
    });

    doc.on("update", (update, origin, _doc, transaction) => {
      const isOwn = origin !== this && origin !== history && mayWrite(this.role);
      copy.add(update, isOwn ? "typed here" : "from the server");
      if (!isOwn) return;
      this.outbox.update(update, changeOf(transaction));
      changed();
    });
    awareness.on("update", (_changes: unknown, origin: unknown) => {
      if (origin === "local" && this.link === "online") this.channel.send(ownPresence(awareness));
    });
  }

  get unsaved(): boolean {
    return this.outbox.unsaved;
  }

  connect(): void {
    this.channel.connect();
  }

  destroy(): void {
    this.channel.destroy();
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
      default:
        this.news.hear(message);
    }
    if ("seq" in message) this.outbox.seen = Math.max(this.outbox.seen, message.seq ?? 0);
  }

  /** Applies an update from the server, and tells the person what a merge has kept. */
  private receive(update: Uint8Array, origin: unknown): void {
    const wasOpen = this.outbox.isOpen;
    const rebase = this.outbox.receive(update, origin);
    if (rebase?.keptTheirs) notify({ tone: "warning", ...words().syncing.keptTheirs });
    if (rebase?.keptBoth) notify({ tone: "warning", ...words().syncing.keptBoth });
    if (wasOpen && !this.outbox.isOpen) this.sendAgain();
  }

  private askToCatchUp(): void {
    this.channel.send(frames.stateVector(Y.encodeStateVector(this.doc)));
  }

  /** Sends again what clashed with a colleague's change, once the two are merged. */
  private sendAgain(): void {
    this.outbox.pause();
    if (this.channel.keepsOrder) this.askToCatchUp();
    else this.channel.replace();
  }

  /** Ends the handshake: the server has said what it holds, and is sent all that it lacks. */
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
    this.news.connected();
    announceReturn(this.awareness);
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
    forgetOthers(this.awareness, this);
    this.changed();
  }
}
