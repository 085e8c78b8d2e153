import type { Command as Edit, EditorState } from "@tiptap/pm/state";
import { deleteTable, isInTable } from "@tiptap/pm/tables";
import {
  AlignCenter,
  AlignLeft,
  AlignRight,
  BetweenHorizontalEnd,
  BetweenHorizontalStart,
  BetweenVerticalEnd,
  BetweenVerticalStart,
  Columns3,
  FoldHorizontal,
  type LucideIcon,
  Minus,
  PanelLeft,
  PanelTop,
  SquareDashed,
  TableCellsMerge,
  TableCellsSplit,
  Trash2,
  UnfoldHorizontal,
} from "lucide-react";
import * as tables from "../../editing/tables";
import { type Command, editing } from "../command";

const command = (
  id: string,
  [en, fr]: [string, string],
  icon: LucideIcon,
  edit: Edit,
  isOn?: (state: EditorState) => boolean,
): Command => ({
  id,
  group: "table",
  label: { en, fr },
  search: "table tableau",
  icon,
  active: isOn && (({ editor: { state } }) => isInTable(state) && isOn(state)),
  ...editing(edit),
});

const align = (side: "left" | "center" | "right", label: [string, string], icon: LucideIcon) =>
  command(
    `align-${side}`,
    label,
    icon,
    tables.alignColumns(side),
    (state) => tables.alignment(state) === side,
  );

const header = (line: "row" | "column", label: [string, string], icon: LucideIcon) =>
  command(`header-${line}`, label, icon, tables.toggleHeader(line), (state) =>
    tables.hasHeader(state, line),
  );

/** As the menu sets them apart. */
export const TABLE_SECTIONS: Command[][] = [
  [
    command(
      "rowAbove",
      ["Add a row above", "Ajouter une ligne au-dessus"],
      BetweenHorizontalEnd,
      tables.insertRow("top"),
    ),
    command(
      "rowBelow",
      ["Add a row below", "Ajouter une ligne en dessous"],
      BetweenHorizontalStart,
      tables.insertRow("bottom"),
    ),
    command(
      "columnBefore",
      ["Add a column to the left", "Ajouter une colonne à gauche"],
      BetweenVerticalEnd,
      tables.insertColumn("left"),
    ),
    command(
      "columnAfter",
      ["Add a column to the right", "Ajouter une colonne à droite"],
      BetweenVerticalStart,
      tables.insertColumn("right"),
    ),
  ],
  [
    command("deleteRow", ["Delete the row", "Supprimer la ligne"], Minus, tables.removeRow),
    command(
      "deleteColumn",
      ["Delete the column", "Supprimer la colonne"],
      Minus,
      tables.removeColumn,
    ),
    command("deleteTable", ["Delete the table", "Supprimer le tableau"], Trash2, deleteTable),
  ],
  [
    command(
      "selectTable",
      ["Select the table", "Sélectionner le tableau"],
      SquareDashed,
      tables.selectTable,
    ),
    command(
      "merge",
      ["Merge the selected cells", "Fusionner les cellules choisies"],
      TableCellsMerge,
      tables.mergeSelectedCells,
    ),
    command(
      "split",
      ["Split the cell", "Scinder la cellule"],
      TableCellsSplit,
      tables.splitMergedCell,
    ),
    header("row", ["Header row", "Ligne d’en-tête"], PanelTop),
    header("column", ["Header column", "Colonne d’en-tête"], PanelLeft),
  ],
  [
    align("left", ["Align left", "Aligner à gauche"], AlignLeft),
    align("center", ["Centre", "Centrer"], AlignCenter),
    align("right", ["Align right", "Aligner à droite"], AlignRight),
    {
      ...command(
        "wider",
        ["Widen the column", "Élargir la colonne"],
        UnfoldHorizontal,
        tables.widenColumn(1),
      ),
      keys: "Mod-Alt-Shift-ArrowRight",
    },
    {
      ...command(
        "narrower",
        ["Narrow the column", "Rétrécir la colonne"],
        FoldHorizontal,
        tables.widenColumn(-1),
      ),
      keys: "Mod-Alt-Shift-ArrowLeft",
    },
    command(
      "resetWidths",
      ["Automatic widths", "Largeurs automatiques"],
      Columns3,
      tables.resetWidths,
    ),
  ],
];

export const TABLES = TABLE_SECTIONS.flat();
