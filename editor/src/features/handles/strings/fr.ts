import type en from "./en";

export default {
  handle: {
    label: "Déplacer ou changer ce bloc",
    turnInto: "Transformer en",
  },
} satisfies typeof en;
