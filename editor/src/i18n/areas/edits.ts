import { bilingual } from "../bilingual";

export const edit = bilingual(
  {
    statuses: {
      proposed: "Edit proposed",
      applied: "Edit applied",
      rejected: "Edit rejected",
      undone: "Edit undone",
    },
    undo: "Undo",
    redo: "Redo",
    accept: "Accept",
    reject: "Reject",
    withdraw: "Withdraw",
    publish: "Suggest to everyone",
    acceptAll: "Accept all",
    rejectAll: "Reject all",
    changeStatuses: { applied: "Accepted", rejected: "Rejected", undone: "Undone" },
    count: (count: number) => `${count} changes`,
    more: (count: number) => `Show more (${count} left)`,
    show: "Show in the page",
    conflict: "This passage has changed since.",
    forEditors: "Only those who can edit the document see past changes.",
    reasons: {
      large_removal: "This removes a lot of text, so it waits for you.",
      comment: "Everyone who reads the document sees this proposal.",
      other_document: "A change to a document that is not open always waits for you.",
      incomplete: "Some sections were not translated, so this waits for you.",
      private_source:
        "The chat has read documents or instructions that some readers of this document may not read, and this edit may hold their text. Only you see it until you accept it.",
      guess: "This model cannot choose a passage reliably. Check that it is the right one.",
    },
    notSettled: "The change still waits",
    notUndone: "The edit was not undone",
  },
  {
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
    changeStatuses: { applied: "Accepté", rejected: "Refusé", undone: "Annulé" },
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
        "Certaines sections n’ont pas été traduites\u00a0: la modification attend votre accord.",
      private_source:
        "Le chat a lu des documents ou des consignes auxquels certains lecteurs de ce document n’ont pas accès, et cette modification peut en reprendre le texte. Personne d’autre ne la voit avant votre accord.",
      guess: "Ce modèle ne sait pas bien choisir un passage. Vérifiez que c’est le bon.",
    },
    notSettled: "Le changement attend toujours",
    notUndone: "La modification n’a pas été annulée",
  },
);
