import { bilingual } from "../../../i18n/bilingual";

export const fileWords = bilingual(
  {
    files: "Files",
    more: "Show more files",
    download: "Download",
    rename: "Rename",
    move: "Move…",
    remove: "Delete",
    deleted: (name: string) => `“${name}” is in the trash`,
    notDeleted: "The file was not deleted",
    notRestored: "The file was not restored",
    notMoved: "The file was not moved",
    adding: (name: string, count: number) =>
      count === 1 ? `Adding “${name}”…` : `Adding ${count} files…`,
    stop: "Stop after this file",
    added: (name: string, count: number) =>
      count === 1 ? `“${name}” was added` : `${count} files were added`,
    notAdded: (count: number) =>
      `${count === 1 ? "One file was" : `${count} files were`} not added`,
    offer: (count: number) =>
      count === 1
        ? "This file did not become a document. Keep it as it is?"
        : `${count} files did not become documents. Keep them as they are?`,
    keep: (count: number): string => (count === 1 ? "Keep as a file" : "Keep as files"),
    notShared: "This file was deleted, or is not shared with you",
    notSharedText:
      "A file is open only to the people of its project, even if a document links to it. Ask an owner of that project for access.",
    inTrash: "This file is in the trash",
    inTrashText: "The person who added it, or an owner of its project, can restore it.",
    openFailed: "The file could not be opened",
    place: "Where the file is",
    noPreview: "There is no preview of this kind of file",
    previewFailed: "This file could not be shown",
    locked: "This PDF has a password",
    openElsewhere: "Download it to open it in another program.",
    pages: "Pages",
    morePages: "Download the file to read the other pages.",
    linkTitle: "Link to a file",
    linkIntro: (project: string) => `Only the people of “${project}” can open its files.`,
    find: "Find a file of the project",
    noFile: "This project keeps no file yet.",
    noMatch: "No file has such a name.",
    narrow: "There are more. Type a part of the name.",
    upload: "Upload a file…",
    onlyImages: "Only images can be added to this document",
    needsProject: "Files are kept in projects. Move the document to one that you can edit.",
    notLinked: "No link was added, but the file is in the project",
  },
  {
    files: "Fichiers",
    more: "Voir d’autres fichiers",
    download: "Télécharger",
    rename: "Renommer",
    move: "Déplacer…",
    remove: "Supprimer",
    deleted: (name) => `«\u00a0${name}\u00a0» est dans la corbeille`,
    notDeleted: "Le fichier n’a pas été supprimé",
    notRestored: "Le fichier n’a pas été restauré",
    notMoved: "Le fichier n’a pas été déplacé",
    adding: (name, count) =>
      count === 1 ? `Ajout de «\u00a0${name}\u00a0»…` : `Ajout de ${count} fichiers…`,
    stop: "Arrêter après ce fichier",
    added: (name, count) =>
      count === 1 ? `«\u00a0${name}\u00a0» a été ajouté` : `${count} fichiers ont été ajoutés`,
    notAdded: (count) =>
      count === 1 ? "Un fichier n’a pas été ajouté" : `${count} fichiers n’ont pas été ajoutés`,
    offer: (count) =>
      count === 1
        ? "Ce fichier n’est pas devenu un document. Le garder tel quel\u00a0?"
        : `${count} fichiers ne sont pas devenus des documents. Les garder tels quels\u00a0?`,
    keep: (count) => (count === 1 ? "Garder comme fichier" : "Garder comme fichiers"),
    notShared: "Ce fichier a été supprimé, ou n’est pas partagé avec vous",
    notSharedText:
      "Un fichier n’est ouvert qu’aux personnes de son projet, même si un document y renvoie. Demandez l’accès à un propriétaire de ce projet.",
    inTrash: "Ce fichier est dans la corbeille",
    inTrashText: "La personne qui l’a ajouté, ou un propriétaire de son projet, peut le restaurer.",
    openFailed: "Le fichier n’a pas pu être ouvert",
    place: "Emplacement du fichier",
    noPreview: "Ce type de fichier n’a pas d’aperçu",
    previewFailed: "Ce fichier n’a pas pu être affiché",
    locked: "Ce PDF a un mot de passe",
    openElsewhere: "Téléchargez-le pour l’ouvrir dans un autre programme.",
    pages: "Pages",
    morePages: "Téléchargez le fichier pour lire les autres pages.",
    linkTitle: "Lien vers un fichier",
    linkIntro: (project) =>
      `Seules les personnes de «\u00a0${project}\u00a0» peuvent ouvrir ses fichiers.`,
    find: "Chercher un fichier du projet",
    noFile: "Ce projet ne garde encore aucun fichier.",
    noMatch: "Aucun fichier ne porte ce nom.",
    narrow: "Il y en a d’autres. Tapez une partie du nom.",
    upload: "Envoyer un fichier…",
    onlyImages: "Seules des images peuvent être ajoutées à ce document",
    needsProject:
      "Les fichiers sont gardés dans les projets. Déplacez le document dans un projet que vous pouvez modifier.",
    notLinked: "Aucun lien n’a été ajouté, mais le fichier est dans le projet",
  },
);
