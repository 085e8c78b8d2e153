/**
 * Yjs undoes a step by bringing back what it deleted and deleting what it inserted. If someone has
 * since moved or retyped those blocks, that would lose their text, or double it. Such a step is
 * undone by a three-way merge instead.
 */

import { ySyncPluginKey } from "@tiptap/y-tiptap";
import * as Y from "yjs";
import { type Change, IdSet, type StateVector, stateVectorOf } from "./merging/ids";
import { type Outcome, reconcile } from "./merging/reconcile";
import { parentOf, past, present, touchedBy, without } from "./merging/states";
import { reshapedTables } from "./merging/tableShape";
import { MERGED } from "./unconfirmed";

export type Step = Y.UndoManager["undoStack"][number];

/** The end of a step: the ids that the document held, and how many deletions it had seen. */
interface Moment {
  vector: StateVector;
  deletions: number;
}

export class Timeline {
  /** `isOwn` if the undo history has the deletion as a plain step, which Yjs can follow. */
  private readonly deletions: { ids: IdSet; isOwn: boolean }[] = [];
  private readonly moments = new WeakMap<Step, Moment>();
  private readonly doc: Y.Doc;
  private vector: StateVector = new Map();

  constructor(
    private readonly fragment: Y.XmlFragment,
    private readonly manager: Y.UndoManager,
  ) {
    this.doc = fragment.doc as Y.Doc;
    this.doc.on("beforeObserverCalls", (transaction) => this.record(transaction));
    const note = ({ stackItem }: { stackItem: Step }) => {
      this.moments.set(stackItem, { vector: this.vector, deletions: this.deletions.length });
    };
    manager.on("stack-item-added", note);
    manager.on("stack-item-updated", note);
  }

  /** Says whether others have changed the step's blocks in a way that Yjs cannot undo around. */
  needsMerging(step: Step): boolean {
    const moment = this.moments.get(step);
    if (!moment) return false;
    const own = changeOfStep(step);
    const since = this.deletions.slice(moment.deletions).filter(({ isOwn }) => !isOwn);
    const later = stateVectorOf(this.doc);
    later.delete(this.doc.clientID);
    // Undoing a mere insertion or deletion spares what others have typed beside it.
    const isOneWay = own.inserted.isEmpty || own.deleted.isEmpty;
    const isPlain = isOneWay && reshapedTables(this.doc, own).length === 0;
    const inserted = isPlain ? IdSet.EMPTY : IdSet.between(moment.vector, later);
    const deleted = IdSet.union(since.map(({ ids }) => ids));
    const disturbed = touchedBy(this.doc, [{ inserted, deleted }]);
    const blocks = [...touchedBy(this.doc, [own])].filter((item) => !parentOf(item));
    return blocks.flatMap((block) => this.withCopies(block)).some((item) => disturbed.has(item));
  }

  /** Takes the step back, and puts its inverse on the other stack. Null if nothing changed. */
  merge(step: Step, direction: "undo" | "redo"): Outcome | null {
    const { doc, manager } = this;
    const { vector, deletions } = this.moments.get(step) as Moment;
    const own = changeOfStep(step);
    const since = {
      inserted: IdSet.between(vector, stateVectorOf(doc)),
      deleted: IdSet.union(this.deletions.slice(deletions).map(({ ids }) => ids)),
    };
    const base = past(vector, since.deleted);
    const states = { base, ours: without(base, own), theirs: present };
    manager[`${direction}ing`] = true;
    try {
      return doc.transact((transaction) => {
        transaction.meta.set(MERGED, true);
        const outcome = reconcile(this.fragment, states, [own, since]);
        return transaction.changed.size > 0 ? outcome : null;
      }, manager);
    } finally {
      manager[`${direction}ing`] = false;
    }
  }

  private record({ afterState, deleteSet, origin, meta }: Y.Transaction): void {
    this.vector = afterState;
    if (deleteSet.clients.size === 0) return;
    const isOwn = (origin === ySyncPluginKey || origin === this.manager) && !meta.has(MERGED);
    this.deletions.push({ ids: IdSet.ofDeleteSet(deleteSet), isOwn });
    // A step must not reach across a change that may have moved its text.
    if (!isOwn && origin !== null) this.cutIfDisturbed();
  }

  private cutIfDisturbed(): void {
    const { manager } = this;
    const step = manager.undoStack.at(-1);
    const isOpen = Date.now() - manager.lastChange < manager.captureTimeout;
    if (step && isOpen && this.needsMerging(step)) manager.stopCapturing();
  }

  /** Gives a block, and each copy of it that an undo has made. */
  private withCopies(block: Y.Item): Y.Item[] {
    const copy = block.redone && Y.getItem(this.doc.store, block.redone);
    return copy instanceof Y.Item ? [block, ...this.withCopies(copy)] : [block];
  }
}

function changeOfStep({ insertions, deletions }: Step): Change {
  return { inserted: IdSet.ofDeleteSet(insertions), deleted: IdSet.ofDeleteSet(deletions) };
}
