import type en from "./en";

export default {
  outline: {
    title: "Plan",
    empty: "Les titres s’affichent ici au fur et à mesure.",
    words: (count) => (count < 2 ? "mot" : "mots"),
    characters: (count) => (count < 2 ? "caractère" : "caractères"),
    selected: "Sélection\u00a0:",
  },
} satisfies typeof en;
