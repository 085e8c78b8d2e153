import { bilingual } from "../bilingual";

export const toolbar = bilingual(
  {
    label: "Tools",
    blockType: "Block type",
    more: "More",
    selection: "Selection",
    ask: "Ask the chat",
    tableOptions: "Table options",
    calloutKind: "Kind of callout",
  },
  {
    label: "Outils",
    blockType: "Type de bloc",
    more: "Plus",
    selection: "Sélection",
    ask: "Demander au chat",
    tableOptions: "Options du tableau",
    calloutKind: "Type d’encadré",
  },
);

/** A command's own label stands beside it, in `commands/`. */
export const commands = bilingual(
  {
    groups: {
      history: "History",
      style: "Style",
      list: "Lists",
      insert: "Insert",
      callout: "Callout",
      mark: "Format",
      table: "Table",
      block: "Block",
      item: "Image or code",
      chat: "Chat",
      review: "Review",
      view: "View",
      document: "Document",
    },
    palette: "Commands",
    search: "Command, heading or document",
    headings: "Headings",
    documents: "Documents",
    nothing: "Nothing matches. Try another word.",
    keys: { Shift: "Shift", Enter: "Enter", Backspace: "Backspace", Escape: "Esc" },
  },
  {
    groups: {
      history: "Historique",
      style: "Style",
      list: "Listes",
      insert: "Insérer",
      callout: "Encadré",
      mark: "Mise en forme",
      table: "Tableau",
      block: "Bloc",
      item: "Image ou code",
      chat: "Chat",
      review: "Relecture",
      view: "Affichage",
      document: "Document",
    },
    palette: "Commandes",
    search: "Commande, titre ou document",
    headings: "Titres",
    documents: "Documents",
    nothing: "Aucun résultat. Essayez un autre mot.",
    keys: { Shift: "Maj", Enter: "Entrée", Backspace: "Retour", Escape: "Échap" },
  },
);

export const shortcuts = bilingual(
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

export const link = bilingual(
  {
    label: "Link",
    address: "Address",
    hint: "Address, heading or document",
    apply: "Apply",
    edit: "Edit the link",
    noHeading: "This link leads to no heading",
    headingGone: "The heading may have been renamed or deleted.",
  },
  {
    label: "Lien",
    address: "Adresse",
    hint: "Adresse, titre ou document",
    apply: "Appliquer",
    edit: "Modifier le lien",
    noHeading: "Ce lien ne mène à aucun titre",
    headingGone: "Le titre a peut-être été renommé ou supprimé.",
  },
);

export const handle = bilingual(
  {
    label: "Move or change this block",
    turnInto: "Turn into",
  },
  {
    label: "Déplacer ou changer ce bloc",
    turnInto: "Transformer en",
  },
);

export const outline = bilingual(
  {
    title: "Outline",
    empty: "Headings appear here as you add them.",
    words: (count: number) => (count === 1 ? "word" : "words") as string,
    characters: (count: number) => (count === 1 ? "character" : "characters") as string,
    selected: "Selection:",
  },
  {
    title: "Plan",
    empty: "Les titres s’affichent ici au fur et à mesure.",
    words: (count) => (count < 2 ? "mot" : "mots"),
    characters: (count) => (count < 2 ? "caractère" : "caractères"),
    selected: "Sélection\u00a0:",
  },
);

export const find = bilingual(
  {
    label: "Find",
    previous: "Previous match",
    next: "Next match",
    none: "No match",
    place: (rank: string, total: string) => `${rank} of ${total}`,
    options: { matchCase: "Match case", wholeWord: "Whole words", matchAccents: "Match accents" },
    showReplace: "Show replacement",
    replacement: "Replace with",
    replace: "Replace",
    replaceAll: "Replace all",
    replaced: (count: number) => `${count} replaced`,
  },
  {
    label: "Rechercher",
    previous: "Résultat précédent",
    next: "Résultat suivant",
    none: "Aucun résultat",
    place: (rank, total) => `${rank} sur ${total}`,
    options: { matchCase: "Casse", wholeWord: "Mots entiers", matchAccents: "Accents" },
    showReplace: "Afficher le remplacement",
    replacement: "Remplacer par",
    replace: "Remplacer",
    replaceAll: "Tout remplacer",
    replaced: (count) => `${count} remplacé${count > 1 ? "s" : ""}`,
  },
);

export const source = bilingual(
  {
    title: "Markdown source",
    apply: "Apply",
    discard: "Discard changes",
    back: "Back to the page",
    confirmDiscard: "Discard what you changed in the source?",
    unapplied: "Not applied yet",
    kept: "Your changes to the source are not applied",
    keptHow: "This browser keeps them. Open the Markdown source again to apply or discard them.",
    notKept: "This browser has no room to keep your changes. Apply them before closing the tab.",
    conflict:
      "Someone has changed the same passage, so nothing was applied. Take what you need from the current version, then put yours in its place.",
    current: "Current version",
    yours: "Your version",
    overwrite: "Replace it with mine",
  },
  {
    title: "Source Markdown",
    apply: "Appliquer",
    discard: "Abandonner",
    back: "Revenir à la page",
    confirmDiscard: "Abandonner vos modifications de la source\u00a0?",
    unapplied: "Pas encore appliqué",
    kept: "Vos modifications de la source ne sont pas appliquées",
    keptHow:
      "Ce navigateur les conserve. Rouvrez la source Markdown pour les appliquer ou les abandonner.",
    notKept:
      "Ce navigateur n’a plus de place pour conserver vos modifications. Appliquez-les avant de fermer l’onglet.",
    conflict:
      "Quelqu’un a modifié le même passage\u00a0: rien n’a été appliqué. Reprenez ce qu’il vous faut de la version actuelle, puis remplacez-la par la vôtre.",
    current: "Version actuelle",
    yours: "Votre version",
    overwrite: "La remplacer par la mienne",
  },
);
