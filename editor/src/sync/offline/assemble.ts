/**
 * Builds a document from the rows that tabs have stored. A tab's unsaved changes must meet the rows
 * that it never saw as they would meet a colleague's: by a merge, if the two clash.
 */

import * as Y from "yjs";
import { IdSet } from "../merging/ids";
import type { RecoveredText } from "../merging/reconcile";
import { type StoredChange, Unconfirmed } from "../unconfirmed";
import type { Branch, Row } from "./copyStore";

export interface Assembled {
  changes: StoredChange[];
  recovered: RecoveredText[];
  /** Whether the document now holds something that no row does. */
  wasRepaired: boolean;
}

/**
 * Builds a document from its stored rows. `rows` are by their keys. There is one branch for each
 * tab that has unsaved text.
 */
export function assemble(doc: Y.Doc, rows: Map<number, Row>, branches: Branch[]): Assembled {
  const unconfirmed = new Unconfirmed(doc.getXmlFragment("default"));
  const assembled: Assembled = { changes: [], recovered: [], wasRepaired: false };
  const waiting = new Map(rows);
  // A merge reads the text that the unsaved changes deleted.
  doc.gc = branches.length === 0;

  function apply(isWanted: (key: number, row: Row) => boolean): void {
    const updates: Uint8Array[] = [];
    for (const [key, row] of waiting) {
      if (isWanted(key, row) && waiting.delete(key)) updates.push(row.data);
    }
    if (unconfirmed.isEmpty) {
      doc.transact(() => {
        for (const update of updates) Y.applyUpdate(doc, update);
      });
    } else if (updates.length > 0) {
      const rebase = unconfirmed.receive(Y.mergeUpdates(updates), null);
      if (rebase?.recovered) assembled.recovered.push(rebase.recovered);
      assembled.wasRepaired ||= rebase?.wasRepaired ?? false;
    }
  }

  for (const { tab, loaded, changes } of branches.toSorted(
    (one, other) => other.loaded - one.loaded,
  )) {
    apply((key, row) => key <= loaded || (row.tab ?? tab) === tab);
    unconfirmed.inherit(changes ?? changesOf(rows));
  }
  apply(() => true);
  return { ...assembled, changes: unconfirmed.stored };
}

/**
 * Release 0.1 did not note which changes were unsaved. So each of its rows counts as one, until the
 * server turns out to hold it.
 */
function changesOf(rows: Map<number, Row>): StoredChange[] {
  return [...rows.values()]
    .filter(({ tab }) => tab === undefined)
    .map(({ data }) => {
      const { structs, ds } = Y.decodeUpdate(data);
      const inserted = IdSet.ofItems(structs).ranges;
      return { inserted, deleted: IdSet.ofDeleteSet(ds).ranges, mayBeHeld: true };
    });
}
