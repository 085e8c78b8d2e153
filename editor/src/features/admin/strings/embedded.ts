import { bilingual } from "../../../i18n/bilingual";

export const embeddedWords = bilingual(
  {
    legend: (memory: string) => `Model, for this server’s ${memory} of memory`,
    uses: {
      "granite-3.3-2b":
        "The smallest. For one small edit at a time, to review. It may take a question for an edit.",
      "smollm3-3b": "For questions, rewriting a selection and one small edit at a time, to review.",
      "ministral-3-3b": "Of the same size as SmolLM3, so expect the same uses and limits.",
      "ministral-3-8b": "Should follow requests better. Slow without a graphics card.",
      "ministral-3-14b":
        "The likeliest to manage several steps. Too slow for a chat without a graphics card.",
    },
    wasRun: "We have run it.",
    neverRun: "We have never run it.",
    downloaded: "Downloaded.",
    toDownload: (size: string) => `${size} to download.`,
    needs: (memory: string) => `Needs about ${memory} of memory.`,
    needsTooMuch: (memory: string) => `Needs about ${memory} of memory: too much for this server.`,
    unused: "Model files that are not in use",
    whole: (size: string) => `${size} on disk`,
    unfinished: (size: string) => `${size} of an unfinished download`,
    remove: "Delete",
    removeNamed: (name: string) => `Delete ${name}`,
    removeQuestion: (name: string) => `Delete the file of ${name}?`,
    removeIntro: "To use this model later, you will have to download it again.",
  },
  {
    legend: (memory) => `Modèle, pour les ${memory} de mémoire de ce serveur`,
    uses: {
      "granite-3.3-2b":
        "Le plus petit. Pour une petite modification à la fois, à relire. Il peut prendre une question pour une modification.",
      "smollm3-3b":
        "Pour des questions, la réécriture d’une sélection et une petite modification à la fois, à relire.",
      "ministral-3-3b": "De la taille de SmolLM3\u00a0: attendez-en les mêmes usages et limites.",
      "ministral-3-8b": "Devrait mieux suivre les demandes. Lent sans carte graphique.",
      "ministral-3-14b":
        "Le plus à même d’enchaîner plusieurs étapes. Trop lent pour un chat sans carte graphique.",
    },
    wasRun: "Nous l’avons essayé.",
    neverRun: "Nous ne l’avons jamais essayé.",
    downloaded: "Téléchargé.",
    toDownload: (size) => `${size} à télécharger.`,
    needs: (memory) => `Demande environ ${memory} de mémoire.`,
    needsTooMuch: (memory) => `Demande environ ${memory} de mémoire\u00a0: trop pour ce serveur.`,
    unused: "Fichiers de modèles inutilisés",
    whole: (size) => `${size} sur le disque`,
    unfinished: (size) => `${size} d’un téléchargement inachevé`,
    remove: "Supprimer",
    removeNamed: (name) => `Supprimer ${name}`,
    removeQuestion: (name) => `Supprimer le fichier de ${name}\u00a0?`,
    removeIntro: "Pour utiliser ce modèle plus tard, il faudra le télécharger à nouveau.",
  },
);
