import type { Node } from "@tiptap/pm/model";
import { type Command, EditorState, Plugin, Selection } from "@tiptap/pm/state";
import {
  addColumn,
  addRow,
  CellSelection,
  deleteColumn,
  deleteRow,
  deleteTable,
  fixTables,
  goToNextCell,
  isInTable,
  mergeCells,
  selectedRect,
  selectionCell,
  splitCell,
  TableMap,
  tableEditing,
} from "@tiptap/pm/tables";
import { isA, nodeType } from "../schema/types";
import { chosenWidths, setWidths, shownWidths, sum, withEdgeMoved } from "./columnWidths";

/**
 * Gives cell selection and its keys, without the repairs that every open tab would make at once.
 */
export function tableSelection(): Plugin {
  const { spec } = tableEditing({ allowTableNodeSelection: true });
  const plugin: Plugin = new Plugin({
    ...spec,
    // It repairs the tables that differ between the two states, and still tidies the selection.
    appendTransaction: (transactions, _before, after) =>
      spec.appendTransaction?.call(plugin, transactions, after, after),
  });
  return plugin;
}

/** Runs a command that needs a rectangle, after padding the table if a merge left it ragged. */
const onWholeTable =
  (command: Command): Command =>
  (state, dispatch, view) => {
    if (!isInTable(state)) return false;
    if (!dispatch || !view) return command(state);
    const { table, tableStart } = selectedRect(state);
    const otherTables = state.tr.delete(tableStart - 1, tableStart - 1 + table.nodeSize).doc;
    const padding = fixTables(state, EditorState.create({ doc: otherTables }));
    if (padding) dispatch(padding);
    return command(view.state, dispatch, view);
  };

export const insertTable: Command = (state, dispatch) => {
  const { schema, selection, tr } = state;
  const row = (cell: "tableHeader" | "tableCell") =>
    nodeType(schema, "tableRow").create(
      null,
      [1, 2, 3].map(() =>
        nodeType(schema, cell).create(null, nodeType(schema, "paragraph").create()),
      ),
    );
  const rows = [row("tableHeader"), row("tableCell"), row("tableCell")];
  const { $to } = selection;
  const isOnBlankLine = isA($to.parent, "paragraph") && $to.parent.content.size === 0;
  const besideText = isOnBlankLine ? $to.before() : $to.parent.isTextblock ? $to.after() : $to.pos;
  tr.insert(besideText, nodeType(schema, "table").create(null, rows));
  dispatch?.(tr.setSelection(Selection.near(tr.doc.resolve(besideText))).scrollIntoView());
  return true;
};

export const insertRow = (side: "top" | "bottom") =>
  onWholeTable((state, dispatch) => {
    if (!dispatch) return true;
    const rect = selectedRect(state);
    const tr = addRow(state.tr, rect, rect[side]);
    // Markdown aligns whole columns, so each new cell follows the one beside it in its column.
    const beside = Math.max(0, rect[side] - 1) * rect.map.width;
    const table = tr.doc.nodeAt(rect.tableStart - 1) as Node;
    const { map, width } = TableMap.get(table);
    map.slice(rect[side] * width, (rect[side] + 1) * width).forEach((cell, column) => {
      const align = rect.table.nodeAt(rect.map.map[beside + column] as number)?.attrs.align;
      if (align) tr.setNodeAttribute(rect.tableStart + cell, "align", align);
    });
    const widths = chosenWidths(rect.table);
    if (widths.some(Boolean)) setWidths(tr, rect.tableStart, widths);
    dispatch(tr);
    return true;
  });

export const insertColumn = (side: "left" | "right") =>
  onWholeTable((state, dispatch) => {
    const rect = selectedRect(state);
    if (!dispatch) return true;
    const tr = addColumn(state.tr, rect, rect[side]);
    const widths = chosenWidths(rect.table);
    if (widths.every(Boolean)) {
      const average = Math.round(sum(widths) / widths.length);
      setWidths(tr, rect.tableStart, widths.toSpliced(rect[side], 0, average));
    }
    dispatch(tr);
    return true;
  });

/** Aligns whole columns, since that is all that Markdown can align. */
export const alignColumns = (align: "left" | "center" | "right") =>
  onWholeTable((state, dispatch) => {
    if (!dispatch) return true;
    const { map, left, right, tableStart } = selectedRect(state);
    const { tr } = state;
    const value = alignment(state) === align ? null : align;
    for (const cell of map.cellsInRect({ left, right, top: 0, bottom: map.height })) {
      tr.setNodeAttribute(tableStart + cell, "align", value);
    }
    dispatch(tr);
    return true;
  });

export const alignment = (state: EditorState): string | null =>
  isInTable(state) ? selectionCell(state).nodeAfter?.attrs.align : null;

const WIDTH_STEP = 32;

/** Takes the room from the next column, or for the last one from the one before. */
export const widenColumn = (direction: 1 | -1) =>
  onWholeTable((state, dispatch, view) => {
    const { map, left, tableStart } = selectedRect(state);
    if (!dispatch || !view || map.width < 2) return map.width > 1;
    const widths = shownWidths(view.nodeDOM(tableStart - 1) as HTMLElement);
    const [edge, sign] = left < map.width - 1 ? [left, 1] : [left - 1, -1];
    dispatch(
      setWidths(state.tr, tableStart, withEdgeMoved(widths, edge, sign * direction * WIDTH_STEP)),
    );
    return true;
  });

export const resetWidths = onWholeTable((state, dispatch) => {
  const { table, tableStart } = selectedRect(state);
  dispatch?.(setWidths(state.tr, tableStart, []));
  return chosenWidths(table).some(Boolean);
});

const orWholeTable = (command: Command) =>
  onWholeTable((state, dispatch) => command(state, dispatch) || deleteTable(state, dispatch));

export const removeRow = orWholeTable(deleteRow);
export const removeColumn = orWholeTable(deleteColumn);

export const selectTable = onWholeTable((state, dispatch) => {
  const { map, tableStart } = selectedRect(state);
  const [first, last] = [0, -1].map((at) => tableStart + (map.map.at(at) as number));
  dispatch?.(state.tr.setSelection(CellSelection.create(state.doc, first as number, last)));
  return true;
});

export const mergeSelectedCells = onWholeTable(mergeCells);
export const splitMergedCell = onWholeTable(splitCell);

type Line = "row" | "column";
const across = (line: Line): Line => (line === "row" ? "column" : "row");

/** Gives the cells of the first row or column, with their positions. The corner comes first. */
function firstCells(state: EditorState, line: Line): [Node, number][] {
  const { map, table, tableStart } = selectedRect(state);
  const inLine = (_cell: number, at: number) =>
    line === "row" ? at < map.width : at % map.width === 0;
  // A ragged table has zeros where it lacks a cell.
  const cells = [...new Set(map.map.filter(inLine))].filter((cell) => cell > 0);
  return cells.map((cell) => [table.nodeAt(cell) as Node, tableStart + cell]);
}

/**
 * Says whether the first row or column is a header. A column of one cell is only the corner, which
 * counts as the row's.
 */
export function hasHeader(state: EditorState, line: Line): boolean {
  const cells = firstCells(state, line);
  const fewest = line === "row" ? 1 : 2;
  return cells.length >= fewest && cells.every(([cell]) => isA(cell, "tableHeader"));
}

/**
 * Turns the header row or column on or off. The corner stays a header while the other line needs
 * it.
 */
export const toggleHeader = (line: Line) =>
  onWholeTable((state, dispatch) => {
    const { tr, schema } = state;
    const isOn = hasHeader(state, line);
    const cells = firstCells(state, line);
    const other = across(line);
    const sparesCorner = isOn && hasHeader(state, other) && firstCells(state, other).length > 1;
    for (const [cell, pos] of cells.slice(sparesCorner && cells.length > 1 ? 1 : 0)) {
      tr.setNodeMarkup(pos, nodeType(schema, isOn ? "tableCell" : "tableHeader"), cell.attrs);
    }
    dispatch?.(tr);
    return true;
  });

/** Tab: the next cell, in a new row after the last one. */
export const nextCell: Command = (state, dispatch, view) => {
  if (goToNextCell(1)(state, dispatch)) return true;
  if (!view || !insertRow("bottom")(state, dispatch, view)) return false;
  return goToNextCell(1)(view.state, dispatch);
};
