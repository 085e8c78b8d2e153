import type en from "./en";

export default {
  link: {
    label: "Lien",
    address: "Adresse",
    hint: "Adresse, titre ou document",
    apply: "Appliquer",
    edit: "Modifier le lien",
    noHeading: "Ce lien ne mène à aucun titre",
    headingGone: "Le titre a peut-être été supprimé.",
    noDocument: "Ce lien mène à un fichier qui n’est pas parmi vos documents",
    notFollowed: "Le lien n’a pas été suivi",
  },
} satisfies typeof en;
