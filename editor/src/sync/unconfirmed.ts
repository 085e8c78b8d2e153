/** What was changed in this browser and that the server has not confirmed, by its ids. */

import * as Y from "yjs";
import { type Change, combined, type IdRange, IdSet, stateVectorOf } from "../merging/ids";
import { type Outcome, reconcile } from "../merging/reconcile";
import { after, past, without } from "../merging/states";
import { breaks, type Guard, guardOf } from "./guard";

/** A change as the browser's copy stores it. */
export type StoredChange = Record<keyof Change, IdRange[]>;

/** The number of something that still waits for a connection. */
export const UNSENT = Number.POSITIVE_INFINITY;

/** In the `meta` of a transaction that rewrote the document to make two changes fit. */
export const MERGED = Symbol("merged");

export interface Rebase extends Outcome {
  /** The CRDT's own merge was not right, and this tab has changed the document to mend it. */
  wasRepaired: boolean;
}

export class Unconfirmed {
  /** Each with the number of the message that carried it. */
  private changes: (Change & { n: number })[];
  private readonly doc: Y.Doc;

  constructor(
    private readonly fragment: Y.XmlFragment,
    stored: StoredChange[] = [],
  ) {
    this.doc = fragment.doc as Y.Doc;
    this.changes = stored.map(({ inserted, deleted }) => ({
      inserted: new IdSet(inserted),
      deleted: new IdSet(deleted),
      n: UNSENT,
    }));
  }

  get isEmpty(): boolean {
    return this.changes.length === 0;
  }

  get stored(): StoredChange[] {
    return this.changes.map(({ inserted, deleted }) => ({
      inserted: inserted.ranges,
      deleted: deleted.ranges,
    }));
  }

  get guard(): Guard {
    return guardOf(this.doc, combined(this.changes));
  }

  /**
   * A change that both inserts and deletes is kept apart from the others: if the server turns out
   * to hold its insertions, it holds its deletions too.
   */
  add(change: Change, n: number): void {
    const isPlain = ({ inserted, deleted }: Change) =>
      (inserted.isEmpty && change.inserted.isEmpty) || (deleted.isEmpty && change.deleted.isEmpty);
    const alike = this.changes.find((each) => each.n === n && isPlain(each));
    if (alike) Object.assign(alike, combined([alike, change]));
    else this.changes.push({ ...change, n });
  }

  /** All of it has been sent again, in one message, or waits to be. */
  renumber(n: number): void {
    for (const change of this.changes) change.n = n;
  }

  acknowledge(n: number): void {
    this.changes = this.changes.filter((change) => change.n > n);
  }

  /** The server holds these ids, though its answer may never have come. */
  confirm(held: IdSet): void {
    this.changes = this.changes.flatMap((change) => {
      const inserted = change.inserted.without(held);
      return inserted.isEmpty && !change.inserted.isEmpty ? [] : { ...change, inserted };
    });
  }

  /**
   * Applies an update made by others. If it clashes with what is unconfirmed, the two are merged in
   * the same transaction, and the repair is unconfirmed in its turn.
   */
  receive(update: Uint8Array, origin: unknown): Rebase | null {
    const decoded = this.isEmpty ? null : Y.decodeUpdate(update);
    if (decoded) this.confirm(IdSet.ofItems(decoded.structs.filter(isNoGap)));
    if (decoded && breaks(this.doc, decoded, this.guard)) {
      return this.rebase(update, IdSet.ofDeleteSet(decoded.ds), origin);
    }
    Y.applyUpdate(this.doc, update, origin);
    return null;
  }

  private rebase(update: Uint8Array, theirDeletions: IdSet, origin: unknown): Rebase {
    const { doc } = this;
    const own = combined(this.changes);
    const cut = combined(this.changes.filter(({ inserted }) => inserted.isEmpty)).deleted;
    return doc.transact((transaction) => {
      const deletedSoFar = () => IdSet.ofDeleteSet(transaction.deleteSet);
      Y.applyUpdate(doc, update, origin);
      becomeLocal(transaction);
      const received = stateVectorOf(doc);
      const inserted = IdSet.between(transaction.beforeState, received);
      const deleted = deletedSoFar();
      const ours = past(transaction.beforeState, deleted);
      const base = without(ours, own);
      const theirs = after(base, { inserted, deleted: theirDeletions });
      const changes = [own, { inserted, deleted }];
      const outcome = reconcile(this.fragment, { base, ours, theirs }, changes, cut);
      const added = IdSet.between(received, stateVectorOf(doc));
      const removed = deletedSoFar().without(theirDeletions);
      this.forgetDeletions(theirDeletions);
      if (!added.isEmpty || !removed.isEmpty)
        this.add({ inserted: added, deleted: removed }, UNSENT);
      return { ...outcome, wasRepaired: !added.isEmpty || !removed.isEmpty };
    }, origin);
  }

  private forgetDeletions(confirmed: IdSet): void {
    this.changes = this.changes
      .map((change) => ({ ...change, deleted: change.deleted.without(confirmed) }))
      .filter(({ inserted, deleted }) => !inserted.isEmpty || !deleted.isEmpty);
  }
}

const isNoGap = (struct: Y.AbstractStruct) => !(struct instanceof Y.Skip);

/** Lets this tab write in a transaction that has applied an update. */
function becomeLocal(transaction: Y.Transaction): void {
  // Yjs would take what we write for the work of another client with our id.
  transaction.local = true;
  transaction.meta.set(MERGED, true);
  // It forgets its shortcuts into a text only after a transaction that is not local.
  for (const type of transaction.changed.keys()) type._searchMarker?.splice(0);
}
