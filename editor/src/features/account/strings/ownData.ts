import { bilingual } from "../../../i18n/bilingual";

export const ownDataWords = bilingual(
  {
    intro:
      "Your documents with their images, and your originals, conversations, comments, memories and templates, in one zip.",
    download: "Download my data",
    deletion: "Delete my account",
    erased:
      "The documents and projects that only you use are erased for good. So are your conversations, memories and templates.",
    kept: "What others use stays, with what you wrote there, but without your name. If you are its only owner, you choose who gets it.",
    begin: "Delete my account…",
    email: "Your email address, to confirm",
    password: "Your password",
    confirm: "Delete for good",
    deleted: "Your account is deleted",
  },
  {
    intro:
      "Vos documents avec leurs images, et vos originaux, conversations, commentaires, souvenirs et modèles, dans un seul zip.",
    download: "Télécharger mes données",
    deletion: "Supprimer mon compte",
    erased:
      "Les documents et les projets qui ne servent qu’à vous sont effacés définitivement. Vos conversations, souvenirs et modèles le sont également.",
    kept: "Ce dont d’autres se servent reste, avec ce que vous y avez écrit, mais sans votre nom. Si cela n’appartient qu’à vous, vous choisissez qui en hérite.",
    begin: "Supprimer mon compte…",
    email: "Votre adresse e-mail, pour confirmer",
    password: "Votre mot de passe",
    confirm: "Supprimer définitivement",
    deleted: "Votre compte est supprimé",
  },
);
