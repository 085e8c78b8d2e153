import { bilingual } from "../../../i18n/bilingual";

export const ownDataWords = bilingual(
  {
    intro:
      "Your documents with their images, and your originals, conversations, comments, memories and templates, in one zip.",
    download: "Download my data",
    deletion: "Delete my account",
    erased:
      "All your documents are erased for good, even those that you share: colleagues lose them too. So are your projects, conversations, memories and templates.",
    kept: "Other people’s documents stay, with what you wrote in them, but without your name.",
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
      "Tous vos documents sont effacés définitivement, même ceux que vous partagez\u00a0: vos collègues les perdent aussi. Vos projets, conversations, souvenirs et modèles le sont également.",
    kept: "Les documents des autres restent, avec ce que vous y avez écrit, mais sans votre nom.",
    begin: "Supprimer mon compte…",
    email: "Votre adresse e-mail, pour confirmer",
    password: "Votre mot de passe",
    confirm: "Supprimer définitivement",
    deleted: "Votre compte est supprimé",
  },
);
