import { bilingual } from "../../../i18n/bilingual";

export const backlinkWords = bilingual(
  {
    title: "What links here",
    none: "No document that you can open links to this one.",
    looking: "Looking for links…",
  },
  {
    title: "Liens vers ce document",
    none: "Aucun document que vous pouvez ouvrir ne renvoie à celui-ci.",
    looking: "Recherche des liens…",
  },
);
