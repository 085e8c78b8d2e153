import type en from "./en";

export default {
  find: {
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
    passageGone: "Ce passage est introuvable. Il a peut-être changé.",
  },
} satisfies typeof en;
