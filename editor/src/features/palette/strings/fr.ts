import type en from "./en";

export default {
  everywhere: {
    search: "Recherche",
    searchFor: (query) => `Chercher «\u00a0${query}\u00a0» dans tous les documents`,
  },
} satisfies typeof en;
