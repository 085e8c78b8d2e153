/** Column widths, in pixels. Zero stands for a column that takes what its text needs. */

import type { Node } from "@tiptap/pm/model";
import type { Transaction } from "@tiptap/pm/state";
import { TableMap } from "@tiptap/pm/tables";

const NARROWEST = 48;

export const sum = (widths: number[]) => widths.reduce((total, width) => total + width, 0);

export const chosenWidths = (table: Node): number[] =>
  (table.firstChild?.children ?? []).flatMap(({ attrs }) =>
    Array.from({ length: attrs.colspan }, (_, at) => attrs.colwidth?.[at] ?? 0),
  );

export const shownWidths = (frame: HTMLElement): number[] =>
  [...frame.querySelectorAll(":scope > table > colgroup > col")].map((column) =>
    Math.round(column.getBoundingClientRect().width),
  );

/** Moves the edge after a column. The table keeps its width, as it does on paper. */
export function withEdgeMoved(widths: number[], column: number, distance: number): number[] {
  const [left = 0, right = 0] = widths.slice(column);
  const room = (width: number) => Math.max(0, width - NARROWEST);
  const moved = Math.round(Math.max(-room(left), Math.min(distance, room(right))));
  return widths.toSpliced(column, 2, left + moved, right - moved);
}

export function setWidths(tr: Transaction, tableStart: number, widths: number[]): Transaction {
  const table = tr.doc.resolve(tableStart).parent;
  const { map, width } = TableMap.get(table);
  // A ragged table has zeros where it lacks a cell.
  const seen = new Set([0]);
  map.forEach((cell, at) => {
    if (seen.has(cell)) return;
    seen.add(cell);
    const { colspan, colwidth } = (table.nodeAt(cell) as Node).attrs;
    const own = widths.slice(at % width, (at % width) + colspan);
    const wanted = own.some(Boolean) ? own : null;
    if (String(wanted) !== String(colwidth))
      tr.setNodeAttribute(tableStart + cell, "colwidth", wanted);
  });
  return tr;
}
