import { Image, Images, ListTree, Minus, SquareSplitVertical, Table } from "lucide-react";
import { addImages, library, pickImages } from "../../../features/images/imageEditing";
import { bilingual } from "../../../i18n/bilingual";
import { insertBlock } from "../../editing/blocks";
import { insertTable } from "../../editing/tables";
import { type Command, editing } from "../command";

export const INSERTING: Command[] = [
  {
    id: "image",
    direct: true,
    group: "insert",
    label: bilingual("Image", "Image"),
    search: "picture photo figure",
    icon: Image,
    run({ editor }) {
      pickImages((files) => addImages(editor.view, files));
      editor.view.focus();
    },
  },
  {
    id: "storedImage",
    direct: true,
    group: "insert",
    label: bilingual("Uploaded image…", "Image déjà envoyée…"),
    search: "picture photo library bibliothèque gallery galerie",
    icon: Images,
    run: ({ editor }) => library.set((image) => addImages(editor.view, [image])),
  },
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
