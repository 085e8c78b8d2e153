import { de } from "../../../i18n/elision";
import type en from "./en";

export default {
  edit: {
    statuses: {
      proposed: "Modification proposée",
      applied: "Modification appliquée",
      rejected: "Modification refusée",
      undone: "Modification annulée",
    },
    undo: "Annuler",
    redo: "Rétablir",
    accept: "Accepter",
    reject: "Refuser",
    withdraw: "Retirer",
    publish: "Suggérer à tous",
    acceptAll: "Tout accepter",
    rejectAll: "Tout refuser",
    changeStatuses: { applied: "Appliqué", rejected: "Refusé", undone: "Annulé" },
    count: (count) => `${count} changements`,
    more: (count) => `Voir la suite (encore ${count})`,
    show: "Voir dans la page",
    conflict: "Ce passage a changé depuis.",
    forEditors:
      "Seules les personnes qui peuvent modifier le document voient les anciens changements.",
    reasons: {
      large_removal:
        "Cette modification supprime beaucoup de texte\u00a0: elle attend votre accord.",
      comment: "Tous ceux qui lisent le document voient cette proposition.",
      other_document: "Modifier un document qui n’est pas ouvert demande toujours votre accord.",
      incomplete:
        "Le travail n’a été fait qu’en partie\u00a0: la modification attend votre accord.",
      changed_meanwhile:
        "Quelqu’un a modifié le document entre-temps\u00a0: la modification attend votre accord.",
      private_source:
        "Le chat a lu des documents ou des consignes auxquels certains lecteurs de ce document n’ont pas accès, et cette modification peut en reprendre le texte. Personne d’autre ne la voit avant votre accord.",
      guess: "Ce modèle ne sait pas bien choisir un passage. Vérifiez que c’est le bon.",
      unchecked_model:
        "Le modèle de ce serveur n’a pas encore été validé\u00a0: ses modifications attendent votre accord. Relisez bien celle-ci.",
    },
    notSettled: "Le changement attend toujours",
  },
  review: {
    label: "Suggestions",
    count: (count) => (count === 1 ? "1 suggestion" : `${count} suggestions`),
    next: "Suggestion suivante",
    previous: "Suggestion précédente",
    by: (author) => `Suggestion ${de(author)}`,
    chatFor: (author) => `Chat (${author})`,
    replacingFor: (author) => `Rechercher et remplacer (${author})`,
    programOf: (author) => `Programme (${author})`,
    unfit: (count) => (count === 1 ? "1 ne s’applique plus" : `${count} ne s’appliquent plus`),
    notDrawn: (count) => `${count} hors de la page`,
    held: "Une modification tirée d’un document privé est restée\u00a0: acceptez-la à part, dans le chat.",
    left: (count) =>
      count === 1
        ? "Une suggestion est restée\u00a0: elle a changé, ou son passage."
        : `${count} suggestions sont restées\u00a0: elles ont changé, ou leurs passages.`,
  },
} satisfies typeof en;
