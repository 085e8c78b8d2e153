import type en from "./en";

export default {
  restores: {
    restoredBy: (name) => `${name} a restauré une version antérieure`,
    whereItWent: "Le texte remplacé est conservé dans l’historique des versions.",
    whoHasIt:
      "Qui peut modifier le document retrouvera le texte remplacé dans l’historique des versions.",
  },
} satisfies typeof en;
