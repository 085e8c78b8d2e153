import { bilingual } from "../bilingual";

export const documents = bilingual(
  {
    title: "Documents",
    all: "All documents",
    create: "New document",
    fromTemplate: "Start from a template",
    createFailed: "No document was created",
    import: "Import",
    importChoices: "More ways to import",
    importFiles: "Files or a zip…",
    importFolder: "A folder…",
    importFailed: "Nothing was imported",
    drop: "Drop to import",
    emptyTitle: "No documents yet",
    emptyText: "Start a new document, or drop Word, PDF or Markdown files anywhere on this page.",
    emptyProjectTitle: "This project is empty",
    emptyProjectText:
      "Start a document here, drop files on this page, or choose Move in a document’s menu.",
    emptySharedText: "Documents will show here as they are added.",
    versions: "Version history",
    noProject: "This project no longer exists. Here are all your documents.",
    listFailed: "Your documents could not be listed",
    openFailed: "This document could not be opened",
    sharedBy: (owner: string) => `Shared by ${owner}`,
  },
  {
    title: "Documents",
    all: "Tous les documents",
    create: "Nouveau document",
    fromTemplate: "Partir d’un modèle",
    createFailed: "Aucun document n’a été créé",
    import: "Importer",
    importChoices: "Autres façons d’importer",
    importFiles: "Des fichiers ou un zip…",
    importFolder: "Un dossier…",
    importFailed: "Rien n’a été importé",
    drop: "Déposez pour importer",
    emptyTitle: "Pas encore de document",
    emptyText: "Créez un document, ou déposez des fichiers Word, PDF ou Markdown sur cette page.",
    emptyProjectTitle: "Ce projet est vide",
    emptyProjectText:
      "Créez un document ici, déposez des fichiers sur cette page, ou choisissez Déplacer dans le menu d’un document.",
    emptySharedText: "Les documents s’afficheront ici dès leur ajout.",
    versions: "Historique des versions",
    noProject: "Ce projet n’existe plus. Voici tous vos documents.",
    listFailed: "Vos documents n’ont pas pu être affichés",
    openFailed: "Ce document n’a pas pu être ouvert",
    sharedBy: (owner) => `Partagé par ${owner}`,
  },
);

export const trash = bilingual(
  {
    title: "Trash",
    deleted: (title: string) => `“${title}” is in the trash`,
    notDeleted: "The document was not deleted",
    notRestored: "The document was not restored",
  },
  {
    title: "Corbeille",
    deleted: (title) => `«\u00a0${title}\u00a0» est dans la corbeille`,
    notDeleted: "Le document n’a pas été supprimé",
    notRestored: "Le document n’a pas été restauré",
  },
);

/** What the page of a document says of the library. The library's own words load with it. */
export const library = bilingual(
  {
    copied: (name: string) => `“${name}” was copied`,
    notCopied: "No copy was made",
    search: "Search",
    searchFor: (query: string) => `Search all documents for “${query}”`,
  },
  {
    copied: (name) => `«\u00a0${name}\u00a0» a été copié`,
    notCopied: "Aucune copie n’a été faite",
    search: "Recherche",
    searchFor: (query) => `Chercher «\u00a0${query}\u00a0» dans tous les documents`,
  },
);
