import { bilingual } from "../../../i18n/bilingual";

export const semanticSearchWords = bilingual(
  {
    title: "Search by meaning",
    intro: "With it, searching for “car” also finds “vehicle”.",
    fromEnvironment: (model: string) =>
      `COSCRIBE_EMBEDDING_MODEL sets it to ${model}. Unless that is “local” or a folder, every document and each search is sent to the provider.`,
    ways: { off: "Off", local: "On this server", provider: "At the chat’s provider" },
    hints: {
      off: "Search is by words alone.",
      local: "A model of 480 MB is downloaded from Hugging Face. No text leaves the server.",
    },
    sentTo: (host: string) => `Everyone’s documents, and each search, are sent to ${host}.`,
    noProvider: "Choose a provider above first.",
    name: "Embedding model",
    apply: "Apply",
    waiting: (count: string) =>
      `Passages still to read: ${count}. Search by words works meanwhile.`,
    ready: "Search by meaning is on and up to date.",
  },
  {
    title: "Recherche par le sens",
    intro: "Avec elle, chercher «\u00a0voiture\u00a0» trouve aussi «\u00a0véhicule\u00a0».",
    fromEnvironment: (model) =>
      `COSCRIBE_EMBEDDING_MODEL impose ${model}. Sauf s’il s’agit de «\u00a0local\u00a0» ou d’un dossier, tous les documents et chaque recherche sont envoyés au fournisseur.`,
    ways: { off: "Désactivée", local: "Sur ce serveur", provider: "Chez le fournisseur du chat" },
    hints: {
      off: "La recherche se fait par les mots seuls.",
      local:
        "Un modèle de 480\u00a0Mo est téléchargé depuis Hugging Face. Aucun texte ne sort du serveur.",
    },
    sentTo: (host) => `Les documents de tous, et chaque recherche, sont envoyés à ${host}.`,
    noProvider: "Choisissez d’abord un fournisseur ci-dessus.",
    name: "Modèle de vectorisation (embedding)",
    apply: "Appliquer",
    waiting: (count) =>
      `Passages restant à lire\u00a0: ${count}. La recherche par les mots fonctionne déjà.`,
    ready: "La recherche par le sens est active et à jour.",
  },
);
