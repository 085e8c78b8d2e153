import { bilingual } from "../../../i18n/bilingual";

export const shortcutWords = bilingual(
  {
    title: "Shortcuts",
    intro: "Press the keys, or type the Markdown shown in grey.",
    writing: "Writing",
    slash: "Insert or change a block",
    lineBreak: "Line break",
    indent: "Indent an item, or next cell",
    outdent: "Outdent an item, or previous cell",
    leave: "Let Tab leave the text",
    tools: "Go to the tools",
  },
  {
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
);
