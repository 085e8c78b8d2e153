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
    offline: "The server is out of reach. Keep this tab open: your text is saved when it returns.",
    diskFailing: "The server cannot write to its disk and keeps trying. Keep this tab open.",
    noLongerWriter: "You can no longer edit this document.",
    copyUnsaved: "Your last changes are not saved: copy them before you leave.",
    signIn: "Sign in",
    stops: {
      signed_out: "You were signed out. Sign in again in a new tab, then try again here.",
      no_access: "You no longer have access to this document.",
      other_epoch: "This document was restored from a backup. Reload to get it.",
      other_schema: "Coscribe was updated. Reload to go on.",
      refused: "The server refused a change made in this tab. Reload to go on.",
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
    offline:
      "Le serveur est injoignable. Gardez cet onglet ouvert\u00a0: votre texte sera enregistré à son retour.",
    diskFailing:
      "Le serveur n’arrive pas à écrire sur son disque et réessaie. Gardez cet onglet ouvert.",
    noLongerWriter: "Vous ne pouvez plus modifier ce document.",
    copyUnsaved:
      "Vos dernières modifications ne sont pas enregistrées\u00a0: copiez-les avant de partir.",
    signIn: "Se connecter",
    stops: {
      signed_out:
        "Votre session a pris fin. Reconnectez-vous dans un nouvel onglet, puis réessayez ici.",
      no_access: "Vous n’avez plus accès à ce document.",
      other_epoch: "Ce document a été restauré depuis une sauvegarde. Rechargez la page.",
      other_schema: "Coscribe a été mis à jour. Rechargez la page pour continuer.",
      refused: "Le serveur a refusé une modification de cet onglet. Rechargez pour continuer.",
    },
  },
);
