/**
 * Past and hypothetical states of the document, read from its one CRDT. This works because a tab
 * keeps deleted text for as long as it is open.
 */

import * as Y from "yjs";
import { type Change, IdSet, type StateVector } from "./ids";

/** Says whether one id of an item is part of the document, in some state of it. */
export type State = (item: Y.Item, clock: number) => boolean;

export const present: State = (item) => !item.deleted;

/** Gives the document when it held the ids of `vector`, before `deletedSince` was deleted. */
export function past(vector: StateVector, deletedSince: IdSet): State {
  return ({ id, deleted }, clock) =>
    clock < (vector.get(id.client) ?? 0) && (!deleted || deletedSince.has(id.client, clock));
}

/** Gives what `state` would be if one of the changes that led to it had not been made. */
export function without(state: State, { inserted, deleted }: Change): State {
  return (item, clock) =>
    !inserted.has(item.id.client, clock) &&
    (state(item, clock) || deleted.has(item.id.client, clock));
}

/** Gives what `state` becomes after a change. */
export function after(state: State, { inserted, deleted }: Change): State {
  return (item, clock) =>
    !deleted.has(item.id.client, clock) &&
    (state(item, clock) || inserted.has(item.id.client, clock));
}

export const parentOf = (item: Y.Item) => (item.parent as Y.XmlFragment)._item;

/** Gives the items of every node that these changes made, deleted or changed anything in. */
export function touchedBy(doc: Y.Doc, changes: Change[]): Set<Y.Item> {
  const ids = IdSet.union(changes.flatMap(({ inserted, deleted }) => [inserted, deleted]));
  const touched = new Set<Y.Item>();
  for (const item of ids.itemsIn(doc)) {
    let node = item.content instanceof Y.ContentType ? item : parentOf(item);
    for (; node && !touched.has(node); node = parentOf(node)) touched.add(node);
  }
  return touched;
}
