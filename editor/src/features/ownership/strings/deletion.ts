import { bilingual } from "../../../i18n/bilingual";
import { de } from "../../../i18n/elision";

export const deletionWords = bilingual(
  {
    title: (name: string) => `Delete the account of ${name}?`,
    forGood: "This cannot be undone.",
    privateErased: (count: number) =>
      `${count === 1 ? "One project, document or file that was shared with nobody is" : `${count} projects, documents or files that were shared with nobody are`} erased.`,
    howToKeep: "To avoid that, first use “Hand over their work…”.",
    restErased: "Their own trash, conversations, memories and templates are erased.",
    kept: "What others use stays, with what this person wrote there, but without their name.",
    needsHeir: "This account is the only owner of these, and other people use them.",
    typeAddress: (email: string) => `Type ${email} to confirm`,
    confirm: "Delete for good",
    deleted: (name: string) => `The account of ${name} is deleted`,
  },
  {
    title: (name) => `Supprimer le compte ${de(name)}\u00a0?`,
    forGood: "C’est irréversible.",
    privateErased: (count) =>
      count === 1
        ? "Un projet, document ou fichier non partagé sera effacé."
        : `${count} projets, documents ou fichiers non partagés seront effacés.`,
    howToKeep: "Pour l’éviter, passez d’abord par «\u00a0Transférer son travail…\u00a0».",
    restErased: "Sa corbeille, ses conversations, ses souvenirs et ses modèles seront effacés.",
    kept: "Ce dont d’autres se servent reste, avec ce que cette personne y a écrit, mais sans son nom.",
    needsHeir: "Ce qui suit n’appartient qu’à ce compte, et d’autres personnes s’en servent.",
    typeAddress: (email) => `Saisissez ${email} pour confirmer`,
    confirm: "Supprimer définitivement",
    deleted: (name) => `Le compte ${de(name)} est supprimé`,
  },
);
