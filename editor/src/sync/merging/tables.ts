/**
 * Keeps each value of a table under its header. The CRDT knows rows and cells but no columns, so a
 * row that one side adds lacks the column that the other adds, and has the one that it deletes.
 */

import type { Merged, MergedLine } from "./merged";
import { paragraphIn, type Shell, type Token } from "./tokens";
import type { Versions } from "./weave";

/** The cells of each row, by the row's id. */
type Grid = Map<string, Shell[]>;
type Cells = Map<Shell, MergedLine[]>;

const hasContent = (line: MergedLine) => line.content.length > 0 || line.kind !== "textblock";
const spans = ({ attrs }: Shell) =>
  Number(attrs.colspan ?? 1) > 1 || Number(attrs.rowspan ?? 1) > 1;

/** Gives the cell around a block, in the outermost table. */
function cellOf(block: Shell | null): Shell | null {
  let found = null;
  for (let shell = block; shell; shell = shell.parent) {
    if (shell.parent?.name === "tableRow") found = shell;
  }
  return found;
}

function gridsOf(tokens: Token[]): Map<string, Grid> {
  const grids = new Map<string, Grid>();
  for (const cell of new Set(tokens.map(({ shell }) => cellOf(shell)))) {
    const row = cell?.parent;
    if (!cell || !row?.parent) continue;
    const grid: Grid = grids.get(row.parent.id) ?? new Map();
    grids.set(row.parent.id, grid.set(row.id, [...(grid.get(row.id) ?? []), cell]));
  }
  return grids;
}

/** Names the columns of one table, so that a column has one name in all three states. */
class Columns {
  readonly byCell = new Map<string, string>();

  /**
   * The names of the grid's columns. Null if it has merged cells, rows of several lengths, or a
   * cell that has changed columns.
   */
  of(grid: Grid, side: string): string[] | null {
    const rows = [...grid.values()];
    const width = rows[0]?.length ?? 0;
    if (rows.some((cells) => cells.length !== width || cells.some(spans))) return null;
    const names: string[] = [];
    for (let index = 0; index < width; index++) {
      const ids = rows.map((cells) => (cells[index] as Shell).id);
      const known = ids.map((id) => this.byCell.get(id));
      const name = known.find((each) => each && !names.includes(each)) ?? `${side} ${index}`;
      if (known.some((each) => each && each !== name)) return null;
      for (const id of ids) this.byCell.set(id, name);
      names.push(name);
    }
    return names;
  }
}

/** Gives their columns, and puts each that they lack after the one that it follows in ours. */
function inOrder(ours: string[], theirs: string[]): string[] {
  const order = [...theirs];
  for (const [index, name] of ours.entries()) {
    if (!order.includes(name)) order.splice(order.indexOf(ours[index - 1] ?? "") + 1, 0, name);
  }
  return order;
}

function emptyCell(row: Shell, neighbours: Shell[], above: Shell | undefined): MergedLine {
  const isHeader = neighbours.every(({ name }) => name === "tableHeader");
  const name = isHeader ? "tableHeader" : "tableCell";
  const cell = { id: "", name, attrs: above?.attrs ?? {}, parent: row, elements: [] };
  return { kind: "textblock", shell: paragraphIn(cell), content: [] };
}

/**
 * Gives one table's lines, with a cell for each column in each row. Null if that cannot be told.
 */
function squared(rows: Map<Shell, Cells>, grids: Record<keyof Versions, Grid>, merged: Merged) {
  const columns = new Columns();
  const base = columns.of(grids.base, "base");
  const ours = columns.of(grids.ours, "ours");
  const theirs = columns.of(grids.theirs, "theirs");
  if (!base || !ours || !theirs) return null;
  const columnOf = ({ id }: Shell) => columns.byCell.get(id) ?? "";
  const isSound = (cells: Cells) =>
    new Set([...cells.keys()].map(columnOf).concat("")).size > cells.size;
  if (![...rows.values()].every(isSound)) return null;

  const lacks = (side: string[], name: string) => base.includes(name) && !side.includes(name);
  const lacksRow = (side: Grid, { id }: Shell) => grids.base.has(id) && !side.has(id);
  for (const [row, cells] of rows) {
    for (const [cell, lines] of cells) {
      const isGoneForThem = lacks(theirs, columnOf(cell)) || lacksRow(grids.theirs, row);
      const isGoneForUs = lacks(ours, columnOf(cell)) || lacksRow(grids.ours, row);
      const isFilled = lines.some(hasContent);
      if (isGoneForThem) merged.unplaced.push(...lines.map(({ content }) => content));
      if (isGoneForThem || (isGoneForUs && !isFilled)) cells.delete(cell);
      else merged.keptTheirs ||= isGoneForUs;
    }
  }
  const remaining = [...rows.values()].flatMap((cells) => [...cells.keys()]);
  const samples = new Map(remaining.map((cell) => [columnOf(cell), cell]));
  const order = inOrder(ours, theirs).filter((name) => samples.has(name));
  return [...rows].flatMap(([row, cells]) => {
    const present = [...cells.keys()];
    if (present.length === 0) return [];
    return order.flatMap((name) => {
      const cell = present.find((each) => columnOf(each) === name);
      return cell ? (cells.get(cell) as MergedLine[]) : emptyCell(row, present, samples.get(name));
    });
  });
}

/** Squares each table that all three states have, and whose rows were all read. */
export function squareTables(merged: Merged, versions: Versions): void {
  const base = gridsOf(versions.base);
  const ours = gridsOf(versions.ours);
  const theirs = gridsOf(versions.theirs);
  const runs: { table: Shell | null; lines: MergedLine[] }[] = [];
  for (const line of merged.lines) {
    let table: Shell | null = null;
    for (let shell = line.shell.parent; shell; shell = shell.parent) {
      if (shell.name === "table") table = shell;
    }
    if (runs.at(-1)?.table === table) runs.at(-1)?.lines.push(line);
    else runs.push({ table, lines: [line] });
  }
  merged.lines = runs.flatMap(({ table, lines }) => {
    const id = table?.id ?? "";
    const grids = { base: base.get(id), ours: ours.get(id), theirs: theirs.get(id) };
    const rows = rowsOf(lines);
    if (!rows || !grids.base || !grids.ours || !grids.theirs) return lines;
    return squared(rows, grids as Record<keyof Versions, Grid>, merged) ?? lines;
  });
}

function rowsOf(lines: MergedLine[]): Map<Shell, Cells> | null {
  const rows = new Map<Shell, Cells>();
  for (const line of lines) {
    const cell = cellOf(line.shell.parent);
    if (!cell?.parent) return null;
    const cells: Cells = rows.get(cell.parent) ?? new Map();
    rows.set(cell.parent, cells.set(cell, [...(cells.get(cell) ?? []), line]));
  }
  return rows;
}
