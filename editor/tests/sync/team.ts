/** Tabs and a server with no page and no network: the real binding, guards, merge and undo. */

import type { Node } from "@tiptap/pm/model";
import { Transform } from "@tiptap/pm/transform";
import { initProseMirrorDoc, updateYFragment, ySyncPluginKey } from "@tiptap/y-tiptap";
import * as Y from "yjs";
import { writeExactly } from "../../src/core/collaboration/exactTyping";
import { breaks } from "../../src/sync/guard";
import { History } from "../../src/sync/history";
import { changeOf, IdSet, stateVectorOf } from "../../src/sync/merging/ids";
import type { RecoveredText } from "../../src/sync/merging/reconcile";
import { UNSENT, Unconfirmed } from "../../src/sync/unconfirmed";
import { build, schema } from "../builders";

export class Server {
  readonly doc = new Y.Doc();
  readonly log: { update: Uint8Array; tab: Tab | null }[] = [];

  constructor(...blocks: Node[]) {
    const meta = { mapping: new Map(), isOMark: new Map() };
    updateYFragment(this.doc, this.doc.getXmlFragment("default"), build("doc", ...blocks), meta);
    this.log.push({ update: Y.encodeStateAsUpdate(this.doc), tab: null });
  }

  take(update: Uint8Array, tab: Tab): void {
    this.doc.once("update", (change) => this.log.push({ update: change, tab }));
    Y.applyUpdate(this.doc, update);
    this.doc._observers.delete("update");
  }
}

export class Tab {
  readonly doc = new Y.Doc({ gc: false });
  readonly fragment = this.doc.getXmlFragment("default");
  readonly recovered: RecoveredText[] = [];
  readonly history = new History(this.fragment, {
    report() {},
    undo: async () => true,
    coming: () => null,
    recover: (text) => this.recovered.push(text),
  });
  private readonly unconfirmed = new Unconfirmed(this.fragment);
  private shown = initProseMirrorDoc(this.fragment, schema);
  private seen = 0;

  constructor(
    private readonly server: Server,
    clientId?: number,
  ) {
    if (clientId) this.doc.clientID = clientId;
    this.doc.on("update", (_update, origin, _doc, transaction) => {
      if (origin !== server) this.unconfirmed.add(changeOf(transaction), UNSENT);
    });
    this.pull();
  }

  /** A second tab of the same browser, which starts from this one's unsaved changes. */
  twin(): Tab {
    const twin = new Tab(this.server);
    Y.applyUpdate(twin.doc, Y.encodeStateAsUpdate(this.doc), this.server);
    twin.unconfirmed.inherit(this.unconfirmed.stored);
    twin.redraw();
    return twin;
  }

  get page(): Node {
    return this.shown.doc;
  }

  /** The position before some words, which are in one text node. */
  find(words: string): number {
    let found = -1;
    this.page.descendants(({ text = "" }, pos) => {
      if (found < 0 && text.includes(words)) found = pos + text.indexOf(words);
    });
    if (found < 0) throw new Error(`${this.page} does not hold ${words}`);
    return found;
  }

  /** Each change reaches the binding by itself, and all make one update and one undo step. */
  change(...changes: ((tr: Transform) => unknown)[]): void {
    this.history.cut();
    this.doc.transact(() => {
      for (const change of changes) {
        const tr = new Transform(this.page);
        change(tr);
        writeExactly(this.fragment, this.shown.meta, tr);
        updateYFragment(this.doc, this.fragment, tr.doc, this.shown.meta);
        this.shown.doc = tr.doc;
      }
    }, ySyncPluginKey);
    this.redraw();
  }

  type(text: string, after: string): void {
    this.change((tr) => tr.insert(this.find(after) + after.length, schema.text(text)));
  }

  travel(direction: "undo" | "redo"): void {
    this.history.travel(direction);
    this.redraw();
  }

  /** Receives some entries of the log, its own too, or all of them as one update. */
  pull(count?: number): void {
    const entries = this.server.log.slice(this.seen, count && this.seen + count);
    const updates = entries.map(({ update }) => update);
    const whole = () => [Y.encodeStateAsUpdate(this.server.doc, Y.encodeStateVector(this.doc))];
    if (!count) this.unconfirmed.confirm(IdSet.between(new Map(), stateVectorOf(this.server.doc)));
    for (const update of count ? updates : whole()) {
      const rebase = this.unconfirmed.receive(update, this.server);
      if (rebase?.recovered) this.recovered.push(rebase.recovered);
    }
    this.seen += entries.length;
    this.redraw();
  }

  /** Sends what is unconfirmed, which the server takes only if its guard holds. */
  push(isAnswered = true): void {
    const { server, unconfirmed } = this;
    const unseen = server.log.slice(this.seen).filter(({ tab }) => tab !== this);
    const { guard } = unconfirmed;
    if (unseen.some(({ update }) => breaks(new Y.Doc(), Y.decodeUpdate(update), guard))) return;
    server.take(Y.encodeStateAsUpdate(this.doc, Y.encodeStateVector(server.doc)), this);
    unconfirmed.renumber(1);
    if (isAnswered) unconfirmed.acknowledge(1);
    else unconfirmed.doubt();
  }

  private redraw(): void {
    this.shown = initProseMirrorDoc(this.fragment, schema);
  }
}

/** Brings the tabs back online, one after the other. */
export function settle(...tabs: Tab[]): void {
  for (const tab of [...tabs, ...tabs, ...tabs]) {
    tab.pull();
    tab.push();
  }
}
