import type en from "./en";

export default {
  trash: {
    title: "Corbeille",
    deleted: (title) => `«\u00a0${title}\u00a0» est dans la corbeille`,
    deletedPage: (title) => `«\u00a0${title}\u00a0» est dans la corbeille, et hors du site public`,
    notDeleted: "Le document n’a pas été supprimé",
    notRestored: "Le document n’a pas été restauré",
  },
} satisfies typeof en;
