/** Sets of Yjs ids. Every character, mark boundary, attribute and node of the CRDT has one id. */

import * as Y from "yjs";

export type IdRange = [client: number, start: number, stop: number];
export type StateVector = Map<number, number>;
type DeleteSet = Y.Transaction["deleteSet"];

/** An immutable set of ids, kept as sorted ranges that do not touch. */
export class IdSet {
  static readonly EMPTY = new IdSet([]);
  readonly ranges: IdRange[] = [];

  constructor(ranges: IdRange[]) {
    const sorted = ranges.toSorted((one, other) => one[0] - other[0] || one[1] - other[1]);
    for (const [client, start, stop] of sorted) {
      const last = this.ranges.at(-1);
      if (last?.[0] === client && start <= last[2]) last[2] = Math.max(last[2], stop);
      else if (start < stop) this.ranges.push([client, start, stop]);
    }
  }

  static ofDeleteSet({ clients }: DeleteSet): IdSet {
    const ranges = [...clients].flatMap(([client, runs]) =>
      runs.map(({ clock, len }): IdRange => [client, clock, clock + len]),
    );
    return new IdSet(ranges);
  }

  static ofItems(items: Iterable<Y.AbstractStruct>): IdSet {
    return new IdSet([...items].map(({ id, length }) => [id.client, id.clock, id.clock + length]));
  }

  /** Gives the ids that `later` counts and `earlier` does not. */
  static between(earlier: StateVector, later: StateVector): IdSet {
    return new IdSet([...later].map(([client, stop]) => [client, earlier.get(client) ?? 0, stop]));
  }

  static union(sets: IdSet[]): IdSet {
    return new IdSet(sets.flatMap(({ ranges }) => ranges));
  }

  get isEmpty(): boolean {
    return this.ranges.length === 0;
  }

  has(client: number, clock: number): boolean {
    return this.meets(client, clock, clock + 1);
  }

  /** Says whether any id of this range is in the set. */
  meets(client: number, start: number, stop: number): boolean {
    const range = this.ranges[this.firstEndingAfter(client, start)];
    return range?.[0] === client && range[1] < stop;
  }

  overlaps(other: IdSet): boolean {
    return this.ranges.some((range) => other.meets(...range));
  }

  without(other: IdSet): IdSet {
    const left: IdRange[] = [];
    for (const [client, start, stop] of this.ranges) {
      let from = start;
      for (let at = other.firstEndingAfter(client, start); ; at++) {
        const cut = other.ranges[at];
        if (cut?.[0] !== client || cut[1] >= stop) break;
        left.push([client, from, cut[1]]);
        from = cut[2];
      }
      left.push([client, from, stop]);
    }
    return new IdSet(left);
  }

  /** The document's items that hold these ids. Yjs may have joined more ids into an item. */
  *itemsIn(doc: Y.Doc): Generator<Y.Item> {
    for (const [client, start, stop] of this.ranges) {
      const structs = doc.store.clients.get(client);
      if (!structs || start >= Y.getState(doc.store, client)) continue;
      for (let at = Y.findIndexSS(structs, start); ; at++) {
        const struct = structs[at];
        if (!struct || struct.id.clock >= stop) break;
        if (struct instanceof Y.Item) yield struct;
      }
    }
  }

  private firstEndingAfter(client: number, clock: number): number {
    let low = 0;
    let high = this.ranges.length;
    while (low < high) {
      const middle = (low + high) >> 1;
      const [owner, , stop] = this.ranges[middle] as IdRange;
      if (owner < client || (owner === client && stop <= clock)) low = middle + 1;
      else high = middle;
    }
    return low;
  }
}

export function stateVectorOf({ store }: Y.Doc): StateVector {
  return new Map([...store.clients.keys()].map((client) => [client, Y.getState(store, client)]));
}

/** What some change to the document added and removed. */
export interface Change {
  inserted: IdSet;
  deleted: IdSet;
}

export function changeOf({ beforeState, afterState, deleteSet }: Y.Transaction): Change {
  return {
    inserted: IdSet.between(beforeState, afterState),
    deleted: IdSet.ofDeleteSet(deleteSet),
  };
}

export function combined(changes: Change[]): Change {
  return {
    inserted: IdSet.union(changes.map(({ inserted }) => inserted)),
    deleted: IdSet.union(changes.map(({ deleted }) => deleted)),
  };
}
