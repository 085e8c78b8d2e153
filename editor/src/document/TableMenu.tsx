import type { Editor } from "@tiptap/core";
import { deleteTable, isInTable } from "@tiptap/pm/tables";
import { useEditorState } from "@tiptap/react";
import { ArrowDown, ArrowLeft, ArrowRight, ArrowUp, Minus, Table, Trash2 } from "lucide-react";
import { run } from "../editing/createEditor";
import { insertColumn, insertRow, insertTable, removeColumn, removeRow } from "../editing/tables";
import { useWords } from "../i18n/language";
import { Menu, MenuItem } from "../ui/Menu";
import { Tool } from "./Tool";

const ACTIONS = [
  ["rowAbove", ArrowUp, insertRow("top")],
  ["rowBelow", ArrowDown, insertRow("bottom")],
  ["columnBefore", ArrowLeft, insertColumn("left")],
  ["columnAfter", ArrowRight, insertColumn("right")],
  ["deleteRow", Minus, removeRow],
  ["deleteColumn", Minus, removeColumn],
  ["deleteTable", Trash2, deleteTable],
] as const;

export function TableMenu({ editor }: { editor: Editor }) {
  const words = useWords().table;
  const inTable = useEditorState({ editor, selector: () => isInTable(editor.state) });
  return (
    <Menu trigger={<Tool icon={Table} label={words.label} />} refocus={() => editor.view.focus()}>
      <MenuItem
        icon={Table}
        label={words.insert}
        disabled={inTable}
        onSelect={() => run(editor, insertTable)}
      />
      {ACTIONS.map(([name, icon, command]) => (
        <MenuItem
          key={name}
          icon={icon}
          label={words[name]}
          disabled={!inTable}
          onSelect={() => run(editor, command)}
        />
      ))}
    </Menu>
  );
}
