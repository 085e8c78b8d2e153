import { bilingual } from "../bilingual";

export const offline = bilingual(
  {
    list: "The server is out of reach. These are the documents that this browser holds, and you can edit them. Creating and importing need the server.",
    emptyTitle: "No documents in this browser",
    emptyText:
      "A document is kept here once you have opened it. Your list returns with the server.",
    chat: "The chat needs the server. Your conversation returns with it.",
    unsaved: "Changes not sent yet",
    stranded: (title: string) => `Your last changes to “${title}” were not saved.`,
    obstacles: {
      no_access: "You no longer have access to it.",
      no_longer_writer: "You can no longer edit it.",
      other_epoch: "It was restored from a backup.",
      refused: "The server refused them.",
    },
    locked:
      "This browser holds changes that were not saved. Sign in as the person who typed them to get them back.",
    download: "Download my copy",
    discard: "Discard my changes",
    confirmDiscard: "Your unsaved changes will be lost for good. Discard them?",
    notDiscarded: "Your changes were not discarded",
    leaveUnkept: "What you typed is not sent, and this browser cannot keep it. Leave anyway?",
    notRestored: "What you had not sent could not be put back",
    unsentElsewhere: "a message or another text that you did not send",
    confirmSignOut: (titles: string) =>
      `Some changes are not saved on the server: ${titles}. Signing out deletes them from this browser. Sign out anyway?`,
  },
  {
    list: "Le serveur est injoignable. Voici les documents que ce navigateur conserve\u00a0: vous pouvez les modifier. Créer et importer demandent le serveur.",
    emptyTitle: "Aucun document dans ce navigateur",
    emptyText:
      "Un document y est conservé dès que vous l’avez ouvert. Votre liste reviendra avec le serveur.",
    chat: "Le chat a besoin du serveur. Votre conversation reviendra avec lui.",
    unsaved: "Modifications à envoyer",
    stranded: (title) =>
      `Vos dernières modifications de «\u00a0${title}\u00a0» n’ont pas été enregistrées.`,
    obstacles: {
      no_access: "Vous n’y avez plus accès.",
      no_longer_writer: "Vous ne pouvez plus le modifier.",
      other_epoch: "Il a été restauré depuis une sauvegarde.",
      refused: "Le serveur les a refusées.",
    },
    locked:
      "Ce navigateur conserve des modifications non enregistrées. Connectez-vous avec le compte qui les a saisies pour les retrouver.",
    download: "Télécharger ma copie",
    discard: "Abandonner mes modifications",
    confirmDiscard: "Vos modifications non enregistrées seront perdues. Les abandonner\u00a0?",
    notDiscarded: "Vos modifications n’ont pas été abandonnées",
    leaveUnkept:
      "Votre texte n’est pas envoyé, et ce navigateur ne peut pas le conserver. Quitter quand même\u00a0?",
    notRestored: "Ce que vous n’aviez pas envoyé n’a pas pu être rétabli",
    unsentElsewhere: "un message ou un autre texte que vous n’avez pas envoyé",
    confirmSignOut: (titles) =>
      `Des modifications ne sont pas enregistrées sur le serveur\u00a0: ${titles}. La déconnexion les efface de ce navigateur. Se déconnecter quand même\u00a0?`,
  },
);

export const upgrade = bilingual(
  {
    updated: "Coscribe was updated",
    reload: "Reload to get the new version.",
    partMissing: "A part of the page could not be loaded",
    reloadOnline: "Reload once you are online.",
  },
  {
    updated: "Coscribe a été mis à jour",
    reload: "Rechargez la page pour passer à la nouvelle version.",
    partMissing: "Une partie de la page n’a pas pu être chargée",
    reloadOnline: "Rechargez la page une fois en ligne.",
  },
);
