import { bilingual } from "../bilingual";

export const saving = bilingual(
  {
    states: {
      connecting: "Connecting…",
      saved: "Saved",
      saving: "Saving…",
      offline: "Offline",
      failing: "Not saved",
      stopped: "Disconnected",
    },
    offline: "The server is out of reach.",
    diskFailing: "The server cannot write to its disk and keeps trying.",
    awaited: "The document will open as soon as it can.",
    kept: "Your changes are kept in this browser, and will be saved as soon as possible.",
    notKept: {
      unavailable:
        "This browser cannot store your changes: keep this tab open, or download your copy.",
      full: "This browser’s storage is full: keep this tab open, or download your copy.",
    },
    noLongerWriter: "You can no longer edit this document.",
    stranded: "Your last changes are not saved: download your copy to keep them.",
    signIn: "Sign in",
    stops: {
      signed_out: "You were signed out. Sign in again in a new tab, then try again here.",
      no_access: "You no longer have access to this document.",
      other_epoch: "This document was restored from a backup.",
      other_schema: "Coscribe was updated. Reload to go on.",
      crashed: "The page can no longer show this document. Reload to go on.",
      refused: "The server refused a change made in this tab.",
    },
  },
  {
    states: {
      connecting: "Connexion…",
      saved: "Enregistré",
      saving: "Enregistrement…",
      offline: "Hors ligne",
      failing: "Non enregistré",
      stopped: "Déconnecté",
    },
    offline: "Le serveur est injoignable.",
    diskFailing: "Le serveur n’arrive pas à écrire sur son disque et réessaie.",
    awaited: "Le document s’ouvrira dès que possible.",
    kept: "Vos modifications sont conservées dans ce navigateur et seront enregistrées dès que possible.",
    notKept: {
      unavailable:
        "Ce navigateur ne peut pas conserver vos modifications\u00a0: gardez cet onglet ouvert ou téléchargez votre copie.",
      full: "Le stockage de ce navigateur est plein\u00a0: gardez cet onglet ouvert ou téléchargez votre copie.",
    },
    noLongerWriter: "Vous ne pouvez plus modifier ce document.",
    stranded:
      "Vos dernières modifications ne sont pas enregistrées\u00a0: téléchargez votre copie pour les garder.",
    signIn: "Se connecter",
    stops: {
      signed_out:
        "Votre session a pris fin. Reconnectez-vous dans un nouvel onglet, puis réessayez ici.",
      no_access: "Vous n’avez plus accès à ce document.",
      other_epoch: "Ce document a été restauré depuis une sauvegarde.",
      other_schema: "Coscribe a été mis à jour. Rechargez la page pour continuer.",
      crashed: "La page ne peut plus afficher ce document. Rechargez-la pour continuer.",
      refused: "Le serveur a refusé une modification de cet onglet.",
    },
  },
);
