import { bilingual } from "../bilingual";

export const libraryWords = bilingual(
  {
    actions: (name: string) => `Actions for ${name}`,
    pin: "Pin",
    unpin: "Unpin",
    pinned: "Pinned",
    rename: "Rename",
    duplicate: "Duplicate",
    move: "Move…",
    remove: "Delete",
    leave: "Leave",
    notChanged: "Nothing was changed",
    notRemoved: "Nothing was deleted",
    copiedOutside: (name: string) => `A copy of “${name}” is in All documents`,
    moveTitle: (name: string) => `Move “${name}”`,
    moved: (name: string, place: string) => `“${name}” was moved to “${place}”`,
    findPlace: "Find a project or a folder",
    places: "Places",
    noProject: "No project",
    noPlace: "There is no other place. Try another name, or first make a project or a folder.",
    folders: "Folders",
    newFolder: "New folder",
    confirmFolderRemoval: (name: string) =>
      `Delete the folder “${name}”? What it holds goes up one level.`,
    breadcrumbs: "Folders above",
    count: (count: number, spelt: string) =>
      count === 0 ? "No document" : `${spelt} ${count === 1 ? "document" : "documents"}`,
    emptyFolder: "This folder is empty",
    noFolder: "This folder no longer exists. Here is its project.",
    more: (left: string) => `Show more (${left} left)`,
    sort: "Sort",
    sortBy: "Sort by",
    orders: { changed: "Last changed", created: "Last created", title: "Title" },
    searchAll: "Search all documents",
    searchProject: "Search this project",
  },
  {
    actions: (name) => `Actions pour ${name}`,
    pin: "Épingler",
    unpin: "Désépingler",
    pinned: "Épinglé",
    rename: "Renommer",
    duplicate: "Dupliquer",
    move: "Déplacer…",
    remove: "Supprimer",
    leave: "Quitter le partage",
    notChanged: "Rien n’a été modifié",
    notRemoved: "Rien n’a été supprimé",
    copiedOutside: (name) => `Une copie de «\u00a0${name}\u00a0» est dans Tous les documents`,
    moveTitle: (name) => `Déplacer «\u00a0${name}\u00a0»`,
    moved: (name, place) => `«\u00a0${name}\u00a0» a été déplacé vers «\u00a0${place}\u00a0»`,
    findPlace: "Chercher un projet ou un dossier",
    places: "Emplacements",
    noProject: "Aucun projet",
    noPlace:
      "Aucun autre emplacement. Essayez un autre nom, ou créez d’abord un projet ou un dossier.",
    folders: "Dossiers",
    newFolder: "Nouveau dossier",
    confirmFolderRemoval: (name) =>
      `Supprimer le dossier «\u00a0${name}\u00a0»\u00a0? Son contenu remonte d’un niveau.`,
    breadcrumbs: "Dossiers parents",
    count: (count, spelt) =>
      count === 0 ? "Aucun document" : `${spelt} ${count === 1 ? "document" : "documents"}`,
    emptyFolder: "Ce dossier est vide",
    noFolder: "Ce dossier n’existe plus. Voici son projet.",
    more: (left) => `Voir la suite (encore ${left})`,
    sort: "Trier",
    sortBy: "Trier par",
    orders: { changed: "Dernière modification", created: "Date de création", title: "Titre" },
    searchAll: "Chercher dans tous les documents",
    searchProject: "Chercher dans ce projet",
  },
);

export const conversationWords = bilingual(
  {
    title: "Conversations",
    create: "New conversation",
    untitled: "Untitled conversation",
    emptyTitle: "No conversations yet",
    emptyText:
      "Start one to ask a question across your documents, or about a file that you attach.",
    askTitle: "Ask your documents",
    askText:
      "The answer links to the passages that it used. You can also drop a file here, or ask for a draft.",
    readsAll: "Can read all your documents",
    readsProject: (name: string) => `Can read the project “${name}”`,
    openFailed: "This conversation could not be opened",
    confirmRemoval: (name: string) =>
      `Delete the conversation “${name}” and its attachments, for good?`,
  },
  {
    title: "Conversations",
    create: "Nouvelle conversation",
    untitled: "Conversation sans titre",
    emptyTitle: "Pas encore de conversation",
    emptyText: "Commencez-en une pour interroger vos documents, ou un fichier que vous joignez.",
    askTitle: "Interrogez vos documents",
    askText:
      "La réponse renvoie aux passages utilisés. Vous pouvez aussi déposer un fichier ici, ou demander un brouillon.",
    readsAll: "Peut lire tous vos documents",
    readsProject: (name) => `Peut lire le projet «\u00a0${name}\u00a0»`,
    openFailed: "Cette conversation n’a pas pu être ouverte",
    confirmRemoval: (name) =>
      `Supprimer définitivement la conversation «\u00a0${name}\u00a0» et ses pièces jointes\u00a0?`,
  },
);
