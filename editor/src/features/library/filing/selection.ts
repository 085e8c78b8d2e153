/** Which rows of a list are selected. */

import { useState } from "react";
import { MOST_AT_ONCE } from "../../../api/library";
import type { DocumentInfo } from "../../../api/types";
import { notify } from "../../../ui/notices";
import { idsOf, said } from "./outcome";

export interface Selection {
  /** Only rows that are in the list count, so nothing out of sight is ever acted on. */
  documents: DocumentInfo[];
  has(id: string): boolean;
  /** With `throughRange`, the rows from the one toggled last up to this one follow it. */
  toggle(id: string, throughRange: boolean): void;
  /** Moves the end of the selection from one row to its neighbour, as Shift and an arrow do. */
  extend(from: string, to: string): void;
  set(documents: DocumentInfo[]): void;
}

export function useSelection(shown: DocumentInfo[]): Selection {
  const [ids, setIds] = useState<string[]>([]);
  const [anchor, setAnchor] = useState<string | null>(null);
  const order = idsOf(shown);
  const listed = new Set(order);
  // A row that has left the list must not come back selected.
  if (!ids.every((id) => listed.has(id))) setIds(ids.filter((id) => listed.has(id)));
  const selected = new Set(ids);

  function select(wanted: string[]) {
    const distinct = [...new Set(wanted)];
    if (distinct.length > MOST_AT_ONCE) {
      notify({ tone: "warning", title: said().atMost(MOST_AT_ONCE), lines: [] });
    }
    setIds(distinct.slice(0, MOST_AT_ONCE));
  }

  function toggle(id: string, throughRange: boolean) {
    const end = order.indexOf(id);
    const start = throughRange && anchor && listed.has(anchor) ? order.indexOf(anchor) : end;
    const range = order.slice(Math.min(start, end), Math.max(start, end) + 1);
    select(selected.has(id) ? ids.filter((other) => !range.includes(other)) : [...ids, ...range]);
    setAnchor(id);
  }

  function extend(from: string, to: string) {
    const goesBack = selected.has(from) && selected.has(to);
    select(goesBack ? ids.filter((id) => id !== from) : [...ids, from, to]);
    setAnchor(to);
  }

  return {
    documents: shown.filter(({ id }) => selected.has(id)),
    has: (id) => selected.has(id),
    toggle,
    extend,
    set: (documents) => select(idsOf(documents)),
  };
}
