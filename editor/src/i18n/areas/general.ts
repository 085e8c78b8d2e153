import { bilingual } from "../bilingual";

export const close = bilingual("Close", "Fermer");

export const retry = bilingual("Try again", "Réessayer");

export const reload = bilingual("Reload", "Recharger");

export const loading = bilingual("Loading…", "Chargement…");

export const untitled = bilingual("Untitled document", "Document sans titre");

export const crashed = bilingual(
  "This page could not be shown",
  "Cette page n’a pas pu s’afficher",
);

export const unreachable = bilingual("The server does not answer", "Le serveur ne répond pas");

export const cancel = bilingual("Cancel", "Annuler");

export const undo = bilingual("Undo", "Annuler");

export const save = bilingual("Save", "Enregistrer");

export const notFound = bilingual(
  {
    title: "There is no page at this address",
    text: "Check that the link was copied whole, or look in your documents.",
  },
  {
    title: "Il n’y a pas de page à cette adresse",
    text: "Vérifiez que le lien a été copié en entier, ou cherchez dans vos documents.",
  },
);
