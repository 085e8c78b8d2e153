/**
 * A guard says what a change takes for granted. The server refuses the change if one that this tab
 * had not seen breaks its guard, and the tab then merges the two. docs/sync.md explains why.
 */

import * as Y from "yjs";
import { type Change, type IdRange, IdSet } from "./merging/ids";
import { parentOf } from "./merging/states";
import { reshapedTables } from "./merging/tableShape";
import { isTextblock } from "./merging/tokens";

export interface Guard {
  /** None of these may have been deleted. */
  standing: IdSet;
  /** Nothing may have been inserted beside these, or into them. */
  undisturbed: IdSet;
}

type Direction = "left" | "right";

const isNode = ({ content }: Y.Item) => content instanceof Y.ContentType;
const isContent = (item: Y.Item) => item.countable && item.parentSub === null;
const rangeOf = ({ id, length }: Y.Item): IdRange => [id.client, id.clock, id.clock + length];

/** Gives the guard of a change that the document holds already. */
export function guardOf(doc: Y.Doc, change: Change): Guard {
  const standing: IdRange[] = [];
  const undisturbed = new Set<Y.Item>();
  const isOwn = ({ id }: Y.Item) => change.inserted.has(id.client, id.clock);
  const wasThere = (item: Y.Item) =>
    isContent(item) && (!item.deleted || change.deleted.meets(...rangeOf(item)));

  /** Gives the nearest content on one side, unless more of the change itself comes first. */
  function neighbour(item: Y.Item, direction: Direction): Y.Item | null {
    let next = item[direction];
    while (next && !isOwn(next) && !wasThere(next)) next = next[direction];
    return next && !isOwn(next) ? next : null;
  }

  function guardCharacters(item: Y.Item): void {
    // Yjs joins what is typed to the item before it, so that item may hold the neighbour.
    const left = isOwn(item) ? neighbour(item, "left") : item;
    const right = neighbour(item, "right");
    if (left) standing.push(rangeOf(left));
    if (right) standing.push(rangeOf(right));
  }

  function guardNode(item: Y.Item, parent: Y.Item | null): void {
    const holder = item.parent;
    const isInline = holder instanceof Y.XmlElement && isTextblock(holder.nodeName);
    if (isInline && undisturbed.has(parent as Y.Item)) return;
    const around = isInline ? withAllInside(parent as Y.Item) : [neighbour(item, "left")];
    for (const each of around) {
      if (each) undisturbed.add(each);
      if (each && wasThere(each)) standing.push(rangeOf(each));
    }
  }

  for (const item of change.inserted.itemsIn(doc)) {
    const parent = parentOf(item);
    if (parent && isOwn(parent)) continue;
    if (parent) standing.push(rangeOf(parent));
    if (isNode(item)) guardNode(item, parent);
    else if (item.parentSub === null) guardCharacters(item);
  }
  for (const item of reshapedTables(doc, change)) {
    undisturbed.add(item);
    if (wasThere(item)) standing.push(rangeOf(item));
  }
  const removed = [...change.deleted.itemsIn(doc)].filter(isContent);
  const marks = IdSet.ofItems([...change.deleted.itemsIn(doc)].filter((item) => !isContent(item)));
  if (!change.inserted.isEmpty || removed.some(isNode)) {
    for (const item of removed) addWithDeletedNeighbours(item, undisturbed);
  }
  const needed = IdSet.union([new IdSet(standing), change.deleted.without(marks)]);
  return { standing: needed.without(change.inserted), undisturbed: IdSet.ofItems(undisturbed) };
}

/** Yjs places an insertion by its neighbours, even deleted ones. */
function addWithDeletedNeighbours(item: Y.Item, items: Set<Y.Item>): void {
  if (items.has(item)) return;
  for (const each of withAllInside(item)) items.add(each);
  if (isNode(item)) return;
  for (const direction of ["left", "right"] as const) {
    for (let next = item[direction]; next; next = next[direction]) {
      if (items.has(next) || (isContent(next) && !next.deleted)) break;
      items.add(next);
    }
  }
}

function* withAllInside(item: Y.Item): Generator<Y.Item> {
  yield item;
  if (!(item.content instanceof Y.ContentType)) return;
  const { _start, _map } = item.content.type;
  for (const latest of _map.values()) {
    for (let value: Y.Item | null = latest; value; value = value.left) yield value;
  }
  for (let child = _start; child; child = child.right) yield* withAllInside(child);
}

/** Says whether an update that the document does not hold yet breaks a guard. */
export function breaks(
  doc: Y.Doc,
  update: ReturnType<typeof Y.decodeUpdate>,
  guard: Guard,
): boolean {
  const disturbs = (id: unknown) =>
    id instanceof Y.ID && guard.undisturbed.has(id.client, id.clock);
  const isNew = ({ id, length }: Y.AbstractStruct) =>
    id.clock + length > Y.getState(doc.store, id.client);
  return (
    guard.standing.overlaps(IdSet.ofDeleteSet(update.ds)) ||
    update.structs.some((struct) => {
      if (!(struct instanceof Y.Item) || !isNew(struct)) return false;
      // Of an item that the document holds in part, the rest follows the last id that it holds.
      const held = Y.getState(doc.store, struct.id.client);
      const origin =
        held > struct.id.clock ? Y.createID(struct.id.client, held - 1) : struct.origin;
      return [origin, struct.rightOrigin, struct.parent].some(disturbs);
    })
  );
}
