import { bilingual } from "../../../i18n/bilingual";

export const searchWords = bilingual(
  {
    title: "Results",
    count: (count: number) => `${count} ${count === 1 ? "document" : "documents"} found.`,
    best: (count: number) => `The ${count} best documents.`,
    more: "Show more results",
    comment: "In a comment:",
    files: (count: number, hasMore: boolean) =>
      `${hasMore ? "Over " : ""}${count} ${count === 1 ? "file" : "files"} found by name.`,
    unindexed: (count: number) => `${count} still being read…`,
    inProject: "This project",
    everywhere: "Everywhere",
    emptyTitle: "No document has all these words",
    emptyText: "Try fewer words, or other ones.",
    emptyInProject: "Try fewer words, or search everywhere.",
    ask: "Ask the chat",
  },
  {
    title: "Résultats",
    count: (count) => `${count} ${count < 2 ? "document trouvé" : "documents trouvés"}.`,
    best: (count) => `Les ${count} meilleurs documents.`,
    more: "Afficher plus de résultats",
    comment: "Dans un commentaire\u00a0:",
    files: (count, hasMore) =>
      `${hasMore ? "Plus de " : ""}${count} ${count < 2 ? "fichier trouvé par son nom" : "fichiers trouvés par leur nom"}.`,
    unindexed: (count) => `Encore ${count} en cours de lecture…`,
    inProject: "Ce projet",
    everywhere: "Partout",
    emptyTitle: "Aucun document ne contient tous ces mots",
    emptyText: "Essayez avec moins de mots, ou avec d’autres.",
    emptyInProject: "Essayez avec moins de mots, ou cherchez partout.",
    ask: "Demander au chat",
  },
);
