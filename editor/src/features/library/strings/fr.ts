import type en from "./en";

export default {
  library: {
    rename: "Renommer le document",
    copied: (name) => `«\u00a0${name}\u00a0» a été copié`,
    notCopied: "Aucune copie n’a été faite",
  },
} satisfies typeof en;
