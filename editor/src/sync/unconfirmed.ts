/** What was changed in this browser and that the server has not confirmed, by its ids. */

import * as Y from "yjs";
import { breaks, type Guard, guardOf } from "./guard";
import { type Change, combined, type IdRange, IdSet, stateVectorOf } from "./merging/ids";
import { type Outcome, reconcile } from "./merging/reconcile";
import { after, past, without } from "./merging/states";

interface Traits {
  /** It went over a connection that was then lost, so the server may hold it. */
  mayBeHeld?: boolean;
  /** A merge made it. */
  isRepair?: boolean;
}

/** A change as the browser's copy stores it. */
export type StoredChange = Record<keyof Change, IdRange[]> & Traits;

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
  private changes: (Change & Traits & { n: number; kind?: "typing" | "backspace" })[] = [];
  private readonly doc: Y.Doc;

  constructor(private readonly fragment: Y.XmlFragment) {
    this.doc = fragment.doc as Y.Doc;
  }

  get isEmpty(): boolean {
    return this.changes.length === 0;
  }

  get stored(): StoredChange[] {
    return this.changes.map(({ inserted, deleted, n, mayBeHeld, isRepair }) => ({
      inserted: inserted.ranges,
      deleted: deleted.ranges,
      mayBeHeld: mayBeHeld || n !== UNSENT,
      isRepair,
    }));
  }

  /**
   * Gives the guard of all that is unconfirmed. Nothing may be written beside a repair, since
   * another tab may have made the same one.
   */
  get guard(): Guard {
    const { standing, undisturbed } = guardOf(this.doc, combined(this.changes));
    const repairs = guardOf(this.doc, this.repairs).standing;
    return { standing, undisturbed: IdSet.union([undisturbed, repairs]) };
  }

  private get repairs(): Change {
    return combined(this.changes.filter(({ isRepair }) => isRepair));
  }

  /** Takes on what another tab has left. */
  inherit(stored: StoredChange[]): void {
    for (const { inserted, deleted, ...traits } of stored) {
      const change = { inserted: new IdSet(inserted), deleted: new IdSet(deleted) };
      this.changes.push({ ...change, ...traits, n: UNSENT });
    }
  }

  /**
   * Keystrokes are summed up. Any other change is kept apart: if the server turns out to hold its
   * insertions, it holds its deletions too.
   */
  add(change: Change, n: number): void {
    const kind = isTyping(change) ? "typing" : isBackspace(change) ? "backspace" : undefined;
    const alike = kind && this.changes.find((change) => change.kind === kind && change.n === n);
    if (alike) Object.assign(alike, combined([alike, change]));
    else this.changes.push({ ...change, kind, n });
  }

  /** Notes that all of it has been sent again, in one message. */
  renumber(n: number): void {
    for (const change of this.changes) change.n = n;
  }

  /** Notes that the connection is lost, and with it any answer to what was sent. */
  doubt(): void {
    for (const change of this.changes) change.mayBeHeld ||= change.n !== UNSENT;
  }

  acknowledge(n: number): void {
    this.changes = this.changes.filter((change) => change.n > n);
  }

  /** Notes that the server holds these ids, though its answer may never have come. */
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
    if (!this.isEmpty) {
      const decoded = Y.decodeUpdate(update);
      const deleted = IdSet.ofDeleteSet(decoded.ds);
      this.confirm(IdSet.ofItems(decoded.structs.filter(isNoGap)));
      // If such a deletion is our own, whatever is in its place has been brought back on purpose.
      this.changes = this.changes.filter(
        (change) => !(change.mayBeHeld && isEchoedBy(deleted, change)),
      );
      if (breaks(this.doc, decoded, this.guard)) return this.rebase(update, deleted, origin);
    }
    Y.applyUpdate(this.doc, update, origin);
    return null;
  }

  private rebase(update: Uint8Array, theirDeletions: IdSet, origin: unknown): Rebase {
    const { doc } = this;
    const own = combined(this.changes);
    const cut = combined(
      this.changes.filter((change) => isEchoedBy(theirDeletions, change)),
    ).deleted;
    const provenance = { cut, repaired: this.repairs.inserted };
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
      const outcome = reconcile(this.fragment, { base, ours, theirs }, changes, provenance);
      const added = IdSet.between(received, stateVectorOf(doc));
      const removed = deletedSoFar().without(theirDeletions);
      const wasRepaired = !added.isEmpty || !removed.isEmpty;
      this.forgetDeletions(theirDeletions);
      if (wasRepaired)
        this.changes.push({ inserted: added, deleted: removed, isRepair: true, n: UNSENT });
      return { ...outcome, wasRepaired };
    }, origin);
  }

  private forgetDeletions(confirmed: IdSet): void {
    this.changes = this.changes
      .map((change) => ({ ...change, deleted: change.deleted.without(confirmed) }))
      .filter(({ inserted, deleted }) => !inserted.isEmpty || !deleted.isEmpty);
  }
}

/** Says whether the server may have these deletions because it has had this very change. */
const isEchoedBy = (deletions: IdSet, { inserted, deleted }: Change) =>
  inserted.isEmpty && deleted.without(deletions).isEmpty;

const isTyping = ({ deleted }: Change) => deleted.isEmpty;

/** One press of Backspace deletes one character, which may have two ids. */
function isBackspace({ inserted, deleted }: Change): boolean {
  return (
    inserted.isEmpty && deleted.ranges.reduce((sum, [, start, stop]) => sum + stop - start, 0) <= 2
  );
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
