/** The rows and cells of tables, as items of the CRDT. */

import * as Y from "yjs";
import type { Change } from "./ids";
import { parentOf } from "./states";

function nameOf(item: Y.Item | null): string | undefined {
  const node = item?.content instanceof Y.ContentType && item.content.type;
  return node instanceof Y.XmlElement ? node.nodeName : undefined;
}

function* childrenOf({ content }: Y.Item): Generator<Y.Item> {
  let child = content instanceof Y.ContentType ? content.type._start : null;
  for (; child; child = child.right) yield child;
}

/**
 * Gives all the rows and cells, deleted or not, of the tables in which the change adds or removes
 * some.
 */
export function reshapedTables(doc: Y.Doc, { inserted, deleted }: Change): Y.Item[] {
  const tables = new Set<Y.Item>();
  for (const item of [...inserted.itemsIn(doc), ...deleted.itemsIn(doc)]) {
    const parent = parentOf(item);
    const table = nameOf(parent) === "tableRow" ? parentOf(parent as Y.Item) : parent;
    if (table && nameOf(item) && nameOf(table) === "table") tables.add(table);
  }
  const rows = [...tables].flatMap((table) => [...childrenOf(table)]);
  return rows.flatMap((row) => [row, ...childrenOf(row)]);
}
