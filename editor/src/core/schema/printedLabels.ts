import { bilingual } from "../../i18n/bilingual";

/** The labels that are printed with a document, whose language may not be the reader's. */
export const PRINTED_LABELS = bilingual(
  {
    callouts: {
      note: "Note",
      tip: "Tip",
      important: "Important",
      warning: "Warning",
      caution: "Caution",
    },
    contents: "Contents",
  },
  {
    callouts: {
      note: "Remarque",
      tip: "Conseil",
      important: "Important",
      warning: "Avertissement",
      caution: "Attention",
    },
    contents: "Table des matières",
  },
);
