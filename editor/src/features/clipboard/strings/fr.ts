import type en from "./en";

export default {
  clipboard: {
    pastedPlain: "Collé sans mise en forme",
    pasteWarnings: "Collé, avec des avertissements",
    copiedPlain: "Copié, mais pas en Markdown",
  },
} satisfies typeof en;
