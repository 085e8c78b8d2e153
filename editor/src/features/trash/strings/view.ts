import { bilingual } from "../../../i18n/bilingual";

export const trashWords = bilingual(
  {
    empty: "Empty the trash",
    emptyTitle: "The trash is empty",
    emptyText: "A deleted document or file waits here until you restore it or delete it for good.",
    deletedOn: (moment: string) => `Deleted on ${moment}`,
    notErasable: "Only an owner of its project can delete it for good",
    returnsToSite: (moment: string) =>
      `It was on the public site, and goes back there if you restore it before ${moment}.`,
    staysOffSite:
      "It was on the public site. Once it is restored, an owner of the project must publish it again.",
    restore: "Restore",
    erase: (title: string) => `Delete ${title} for good`,
    confirmErasing: (title: string) =>
      `Delete “${title}” for good, with its versions, comments and images? This cannot be undone.`,
    confirmErasingFile: (name: string) => `Delete “${name}” for good? This cannot be undone.`,
    confirmEmptyingWithFiles: (count: number) =>
      `Delete ${count === 1 ? "1 item" : `${count} items`} for good, files included? This cannot be undone.`,
    confirmEmptying: (count: number) =>
      `Delete ${count === 1 ? "1 document" : `${count} documents`} for good, with all versions, comments and images? This cannot be undone.`,
  },
  {
    empty: "Vider la corbeille",
    emptyTitle: "La corbeille est vide",
    emptyText:
      "Un document ou un fichier supprimé reste ici jusqu’à ce que vous le restauriez ou le supprimiez définitivement.",
    deletedOn: (moment) => `Supprimé le ${moment}`,
    notErasable: "Seul un propriétaire de son projet peut le supprimer définitivement",
    returnsToSite: (moment) =>
      `Il était sur le site public, et y retourne si vous le restaurez avant le ${moment}.`,
    staysOffSite:
      "Il était sur le site public. Une fois restauré, il devra être republié par un propriétaire du projet.",
    restore: "Restaurer",
    erase: (title) => `Supprimer définitivement ${title}`,
    confirmErasing: (title) =>
      `Supprimer définitivement «\u00a0${title}\u00a0», avec ses versions, commentaires et images\u00a0? C’est irréversible.`,
    confirmErasingFile: (name) =>
      `Supprimer définitivement «\u00a0${name}\u00a0»\u00a0? C’est irréversible.`,
    confirmEmptyingWithFiles: (count) =>
      `Supprimer définitivement ${count === 1 ? "1 élément" : `${count} éléments`}, fichiers compris\u00a0? C’est irréversible.`,
    confirmEmptying: (count) =>
      `Supprimer définitivement ${count === 1 ? "1 document" : `${count} documents`}, versions, commentaires et images compris\u00a0? C’est irréversible.`,
  },
);
