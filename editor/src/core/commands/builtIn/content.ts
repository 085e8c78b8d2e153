import { Braces, Radical, Sigma, Workflow } from "lucide-react";
import { bilingual } from "../../../i18n/bilingual";
import { insertDiagram, insertFormula } from "../../editing/richBlocks";
import { isA } from "../../schema/types";
import { type Command, editing } from "../command";

export const CONTENT: Command[] = [
  {
    id: "diagram",
    group: "insert",
    order: 1,
    label: bilingual("Diagram", "Diagramme"),
    search: "mermaid chart flowchart schéma organigramme",
    icon: Workflow,
    typed: "```mermaid ",
    ...editing(insertDiagram),
  },
  {
    id: "blockMath",
    group: "insert",
    order: 1,
    label: bilingual("Formula", "Formule"),
    search: "math latex equation équation",
    icon: Sigma,
    typed: "$$ ",
    ...editing(insertFormula("blockMath")),
  },
  {
    id: "inlineMath",
    group: "insert",
    order: 1,
    label: bilingual("Formula in the line", "Formule dans la ligne"),
    search: "inline math latex equation équation",
    icon: Radical,
    typed: "$…$ ",
    ...editing(insertFormula("inlineMath")),
  },
  {
    id: "codeLanguage",
    group: "item",
    label: bilingual("Language of the code…", "Langage du code…"),
    search: "syntax highlighting coloration",
    icon: Braces,
    enabled: ({ editor }) => isA(editor.state.selection.$from.parent, "codeBlock"),
    run: ({ editor }) => editor.view.dom.querySelector<HTMLElement>(".has-cursor select")?.focus(),
  },
];
