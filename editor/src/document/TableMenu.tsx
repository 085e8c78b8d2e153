import type { Editor } from "@tiptap/core";
import type { Command } from "@tiptap/pm/state";
import { deleteTable, isInTable } from "@tiptap/pm/tables";
import { useEditorState } from "@tiptap/react";
import {
  ArrowDown,
  ArrowLeft,
  ArrowRight,
  ArrowUp,
  type LucideIcon,
  Minus,
  PanelLeft,
  PanelTop,
  SquareDashed,
  Table,
  TableCellsMerge,
  TableCellsSplit,
  Trash2,
} from "lucide-react";
import { run } from "../editing/createEditor";
import * as tables from "../editing/tables";
import { type Catalogue, useWords } from "../i18n/language";
import { Menu, MenuItem, MenuSeparator, MenuToggle } from "../ui/Menu";
import { Tool } from "./Tool";

type Action = [keyof Catalogue["table"], LucideIcon, Command];

const ADDING: Action[] = [
  ["rowAbove", ArrowUp, tables.insertRow("top")],
  ["rowBelow", ArrowDown, tables.insertRow("bottom")],
  ["columnBefore", ArrowLeft, tables.insertColumn("left")],
  ["columnAfter", ArrowRight, tables.insertColumn("right")],
];

const CELLS: Action[] = [
  ["select", SquareDashed, tables.selectTable],
  ["merge", TableCellsMerge, tables.mergeSelectedCells],
  ["split", TableCellsSplit, tables.splitMergedCell],
];

const HEADERS = [
  ["headerRow", PanelTop, "row"],
  ["headerColumn", PanelLeft, "column"],
] as const;

const DELETING: Action[] = [
  ["deleteRow", Minus, tables.removeRow],
  ["deleteColumn", Minus, tables.removeColumn],
  ["deleteTable", Trash2, deleteTable],
];

export function TableMenu({ editor }: { editor: Editor }) {
  const words = useWords().table;
  return (
    <Menu trigger={<Tool icon={Table} label={words.label} />} refocus={() => editor.view.focus()}>
      <Items editor={editor} />
    </Menu>
  );
}

/** Outside a table there is one thing to do, and the rest stays out of sight. */
function Items({ editor }: { editor: Editor }) {
  const words = useWords().table;
  const state = useEditorState({ editor, selector: () => editor.state, equalityFn: Object.is });
  const item = ([name, icon, command]: Action) => (
    <MenuItem
      key={name}
      icon={icon}
      label={words[name]}
      disabled={!command(state)}
      onSelect={() => run(editor, command)}
    />
  );
  if (!isInTable(state)) return item(["insert", Table, tables.insertTable]);
  return (
    <>
      {ADDING.map(item)}
      <MenuSeparator />
      {CELLS.map(item)}
      {HEADERS.map(([name, icon, line]) => (
        <MenuToggle
          key={name}
          icon={icon}
          label={words[name]}
          checked={tables.hasHeader(state, line)}
          onSelect={() => run(editor, tables.toggleHeader(line))}
        />
      ))}
      <MenuSeparator />
      {DELETING.map(item)}
    </>
  );
}
