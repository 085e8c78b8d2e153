import { chainCommands } from "@tiptap/pm/commands";
import { Asterisk, Braces, ImageUp, Radical, Sigma, Workflow, ZoomIn, ZoomOut } from "lucide-react";
import { insertFootnote, leaveNote } from "../../../features/footnotes/noteEditing";
import { replaceWithFile, resizeImage, selectedImage } from "../../../features/images/imageEditing";
import { bilingual } from "../../../i18n/bilingual";
import { insertDiagram, insertFormula } from "../../editing/richBlocks";
import { isA } from "../../schema/types";
import { type Command, editing } from "../command";

export const CONTENT: Command[] = [
  {
    id: "footnote",
    direct: true,
    group: "insert",
    label: bilingual("Footnote", "Note de bas de page"),
    search: "reference renvoi appel",
    icon: Asterisk,
    keys: "Mod-Alt-f",
    ...editing(chainCommands(leaveNote, insertFootnote)),
  },
  {
    id: "diagram",
    group: "insert",
    label: bilingual("Diagram", "Diagramme"),
    search: "mermaid chart flowchart schéma organigramme",
    icon: Workflow,
    typed: "```mermaid ",
    ...editing(insertDiagram),
  },
  {
    id: "blockMath",
    group: "insert",
    label: bilingual("Formula", "Formule"),
    search: "math latex equation équation",
    icon: Sigma,
    typed: "$$ ",
    ...editing(insertFormula("blockMath")),
  },
  {
    id: "inlineMath",
    group: "insert",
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
  {
    id: "largerImage",
    group: "item",
    label: bilingual("Larger image", "Agrandir l’image"),
    icon: ZoomIn,
    keys: "Mod-Alt-k",
    ...editing(resizeImage(1)),
  },
  {
    id: "smallerImage",
    group: "item",
    label: bilingual("Smaller image", "Réduire l’image"),
    icon: ZoomOut,
    keys: "Mod-Alt-j",
    ...editing(resizeImage(-1)),
  },
  {
    id: "replaceImage",
    direct: true,
    group: "item",
    label: bilingual("Replace the image…", "Remplacer l’image…"),
    icon: ImageUp,
    enabled: ({ editor }) => selectedImage(editor.state) !== null,
    run: ({ editor }) => replaceWithFile(editor.state),
  },
];
