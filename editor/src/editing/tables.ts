import type { Node } from "@tiptap/pm/model";
import { type Command, EditorState, Plugin, Selection } from "@tiptap/pm/state";
import {
  addColumn,
  addRow,
  deleteColumn,
  deleteRow,
  deleteTable,
  fixTables,
  goToNextCell,
  isInTable,
  selectedRect,
  TableMap,
  tableEditing,
} from "@tiptap/pm/tables";
import { isA, nodeType } from "../schema/types";

/** Cell selection and its keys, without the repairs that every open tab would make at once. */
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
    if (!dispatch || !view) return true;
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
    const rect = selectedRect(state);
    const tr = addRow(state.tr, rect, rect[side]);
    // Markdown aligns whole columns, so the new cells follow the first row.
    const table = tr.doc.nodeAt(rect.tableStart - 1) as Node;
    const { map, width } = TableMap.get(table);
    map.slice(rect[side] * width, (rect[side] + 1) * width).forEach((cell, column) => {
      const align = rect.table.nodeAt(rect.map.map[column] as number)?.attrs.align;
      if (align) tr.setNodeAttribute(rect.tableStart + cell, "align", align);
    });
    dispatch?.(tr);
    return true;
  });

export const insertColumn = (side: "left" | "right") =>
  onWholeTable((state, dispatch) => {
    const rect = selectedRect(state);
    dispatch?.(addColumn(state.tr, rect, rect[side]));
    return true;
  });

const orWholeTable = (command: Command) =>
  onWholeTable((state, dispatch) => command(state, dispatch) || deleteTable(state, dispatch));

export const removeRow = orWholeTable(deleteRow);
export const removeColumn = orWholeTable(deleteColumn);

/** Tab: the next cell, in a new row after the last one. */
export const nextCell: Command = (state, dispatch, view) => {
  if (goToNextCell(1)(state, dispatch)) return true;
  if (!view || !insertRow("bottom")(state, dispatch, view)) return false;
  return goToNextCell(1)(view.state, dispatch);
};
