import type en from "./en";

export default {
  shortcuts: {
    title: "Raccourcis",
    intro: "Appuyez sur les touches, ou tapez le Markdown indiqué en gris.",
    writing: "Saisie",
    slash: "Insérer ou changer un bloc",
    lineBreak: "Retour à la ligne",
    indent: "Augmenter le retrait, cellule suivante",
    outdent: "Réduire le retrait, cellule précédente",
    leave: "Laisser Tab quitter le texte",
    tools: "Aller aux outils",
  },
  everywhere: {
    search: "Recherche",
    searchFor: (query) => `Chercher «\u00a0${query}\u00a0» dans tous les documents`,
  },
} satisfies typeof en;
