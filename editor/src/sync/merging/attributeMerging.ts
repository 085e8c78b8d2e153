/**
 * Merges what two people type at once in a caption, an alt text or a formula. Each is one
 * attribute, and of two values that were set without seeing each other, Yjs keeps only one.
 *
 * The tab whose value lost writes the merge. The tab whose value won does so only if the other has
 * left, since two tabs that kept merging each other's merges would repeat words.
 */

import type { Awareness } from "y-protocols/awareness";
import * as Y from "yjs";
import { mayWrite } from "../../api/types";
import type { Store } from "../../state/store";
import { hasAdditions, mergeText } from "../../ui/text/mergeText";
import type { LocalCopy } from "../offline/localCopy";
import type { SyncStatus } from "../status";
import { TYPED_ATTRIBUTES, type TypedOver } from "./typedAttributes";

/** The parts of a provider that the merging uses. */
interface Followed {
  doc: Y.Doc;
  copy: LocalCopy;
  awareness: Awareness;
  status: Store<SyncStatus>;
}

/** A value that an attribute was given. Its `id` leads to the value that it replaced. */
interface Value {
  id: Y.ID;
  text: string;
}

const nameOf = ({ client, clock }: Y.ID) => `${client}:${clock}`;

/** Follows a document for as long as it lives. */
export class AttributeMerging {
  /** Yjs forgets the text of a value once it is replaced, and a merge starts from such a text. */
  private readonly texts = new Map<string, string>();
  private readonly earlierClients: number[];

  constructor(private readonly provider: Followed) {
    const { doc, copy, status } = provider;
    this.earlierClients = this.typedOver.map(({ client }) => client);
    // The page is drawn after this, so it never shows the text without the words that lost.
    doc.on("beforeObserverCalls", (transaction) => this.follow(transaction));
    status.subscribe(() => {
      if (!copy.unsaved.text && this.typedOver.length > 0) copy.setUnsaved({ typedOver: [] });
    });
  }

  private get typedOver(): TypedOver[] {
    return this.provider.copy.unsaved.typedOver ?? [];
  }

  private follow(transaction: Y.Transaction): void {
    for (const [element, keys] of transaction.changed) {
      if (!(element instanceof Y.XmlElement) || element._item?.deleted) continue;
      for (const key of TYPED_ATTRIBUTES[element.nodeName] ?? []) {
        if (keys.has(key)) this.changed(transaction, element, key);
      }
    }
  }

  private changed(transaction: Y.Transaction, element: Y.XmlElement, key: string): void {
    const { held, fresh, freshWon } = valuesIn(transaction, element, key);
    for (const value of [held, fresh]) if (value) this.texts.set(nameOf(value.id), value.text);
    const attribute = `${nameOf((element._item as Y.Item).id)} ${key}`;
    if (!fresh) return;
    if (transaction.local) this.noteTyping(attribute, held?.text ?? "");
    if (transaction.local || !held || !this.isToMerge(held)) return;
    const base = this.baseOf(attribute, held, fresh);
    if (base === null) return;
    const merged = freshWon
      ? this.afterLosing(base, held, fresh)
      : this.afterWinning(base, held, fresh);
    if (merged !== (freshWon ? fresh : held).text) element.setAttribute(key, merged);
  }

  /** A tab that has just come back has merged already, and is not yet known to be here. */
  private afterLosing(base: string, own: Value, other: Value): string {
    const isMerged = !this.isHere(other) && hasAdditions(base, own.text, other.text);
    return isMerged ? other.text : mergeText(base, own.text, other.text);
  }

  /** A value that had lost before it was sent here comes without its text. */
  private afterWinning(base: string, own: Value, other: Value): string {
    return other.text === "" || this.isHere(other)
      ? own.text
      : mergeText(base, other.text, own.text);
  }

  private isHere({ id }: Value): boolean {
    return this.provider.awareness.getStates().has(id.client);
  }

  private noteTyping(attribute: string, text: string): void {
    const { copy, doc } = this.provider;
    const client = doc.clientID;
    const earlier = this.typedOver.filter((each) => each.attribute === attribute);
    if (earlier.some((each) => each.client === client)) return;
    const noted = { attribute, client, text: earlier[0]?.text ?? text };
    copy.setUnsaved({ typedOver: [...this.typedOver, noted] });
  }

  /** Only the author of a value defends it, or every tab would write the same merge. */
  private isToMerge({ id }: Value): boolean {
    const { doc, status } = this.provider;
    const isOwn = [doc.clientID, ...this.earlierClients].includes(id.client);
    return isOwn && mayWrite(status.get().role);
  }

  /** Returns the last text that both authors saw, or null if `fresh` was typed over `held`. */
  private baseOf(attribute: string, held: Value, fresh: Value): string | null {
    const common = commonAncestor(this.provider.doc, held.id, fresh.id);
    if (Y.compareIDs(common, held.id)) return null;
    const beforeReload = this.typedOver.find((each) => each.attribute === attribute)?.text;
    return common ? (this.texts.get(nameOf(common)) ?? beforeReload ?? "") : "";
  }
}

/**
 * Finds the value that an attribute `held` before a transaction, and the `fresh` one it brought.
 */
function valuesIn(transaction: Y.Transaction, element: Y.XmlElement, key: string) {
  const isFresh = ({ id }: Y.Item) => id.clock >= (transaction.beforeState.get(id.client) ?? 0);
  const winner = element._map.get(key) ?? null;

  function last(isWanted: (item: Y.Item) => boolean): Value | null {
    let item = winner;
    while (item && !isWanted(item)) item = item.left;
    if (!item) return null;
    const wasRemoved = item.deleted && !Y.isDeleted(transaction.deleteSet, item.lastId);
    const text: unknown = item.content.getContent().at(-1);
    return { id: item.lastId, text: typeof text === "string" && !wasRemoved ? text : "" };
  }

  return {
    held: last((item) => !isFresh(item)),
    fresh: last(isFresh),
    freshWon: winner !== null && isFresh(winner),
  };
}

/** Lists a value and those that it descends from, latest first, as runs of one client's clock. */
function ancestry({ store }: Y.Doc, id: Y.ID) {
  const runs: { client: number; first: number; last: number }[] = [];
  let next: Y.ID | null = id;
  while (next) {
    const item: Y.Item = Y.getItem(store, next);
    runs.push({ client: next.client, first: item.id.clock, last: next.clock });
    next = item.origin;
  }
  return runs;
}

function commonAncestor(doc: Y.Doc, one: Y.ID, other: Y.ID): Y.ID | null {
  const others = ancestry(doc, other);
  for (const { client, first, last } of ancestry(doc, one)) {
    const shared = others.find((run) => run.client === client && run.first === first);
    if (shared) return Y.createID(client, Math.min(last, shared.last));
  }
  return null;
}
