import { ListTree, Minus, SquareSplitVertical, Table } from "lucide-react";
import { bilingual } from "../../../i18n/bilingual";
import { insertBlock } from "../../editing/blocks";
import { insertTable } from "../../editing/tables";
import { type Command, editing } from "../command";

export const INSERTING: Command[] = [
  {
    id: "table",
    group: "insert",
    label: bilingual("Table", "Tableau"),
    search: "grid grille",
    icon: Table,
    ...editing(insertTable),
  },
  {
    id: "horizontalRule",
    group: "insert",
    label: bilingual("Horizontal line", "Ligne horizontale"),
    search: "divider rule hr séparateur filet trait",
    icon: Minus,
    typed: "---",
    ...editing(insertBlock("horizontalRule")),
  },
  {
    id: "pageBreak",
    group: "insert",
    label: bilingual("Page break", "Saut de page"),
    search: "new nouvelle",
    icon: SquareSplitVertical,
    ...editing(insertBlock("pageBreak")),
  },
  {
    id: "tableOfContents",
    group: "insert",
    label: bilingual("Table of contents", "Table des matières"),
    search: "toc sommaire",
    icon: ListTree,
    typed: "[TOC]",
    ...editing(insertBlock("tableOfContents")),
  },
];
