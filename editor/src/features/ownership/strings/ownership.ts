import { bilingual } from "../../../i18n/bilingual";
import { de } from "../../../i18n/elision";

export const ownershipWords = bilingual(
  {
    listed: "What needs a new owner",
    kinds: { project: "Project", document: "Document", file: "File" },
    andMore: (count: number) => `and ${count} more`,
    yoursAlone: "You are the only owner of these, and other people use them.",
    heirAddress: "Email address of the person who gets them",
    disableTitle: (name: string) => `Disable the account of ${name}?`,
    disable: "Disable",
    signedOut: "This person is signed out everywhere, and cannot sign in.",
    tokensEnd: (count: number) =>
      `${count === 1 ? "Their API token ends" : `Their ${count} API tokens end`} for good.`,
    linksEnd: (count: number) =>
      `${count === 1 ? "The link that they made ends" : `The ${count} links that they made end`} for good.`,
    invitationsEnd: (addresses: string) =>
      `The invitations that they sent are withdrawn: ${addresses}. You can send them again.`,
    nothingDeleted: "No document is deleted, and everyone else keeps their access.",
    leavesWork: (count: number) =>
      `They are the only owner of ${count === 1 ? "one shared project, document or file" : `${count} shared projects, documents or files`}. You can choose a new owner next.`,
    handOverTitle: (name: string) => `Hand over the work of ${name}`,
    recorded: "A handover is recorded, and everyone who has access is told.",
    nothingLeft: "This account is not the only owner of anything.",
    withPrivate: (count: number) => `Also hand over what was shared with nobody (${count})`,
    privateHint: "These projects, documents and files may be personal.",
    newOwner: "New owner",
    choose: "Choose someone…",
    handOver: "Hand over",
    handedOver: (count: number) =>
      count === 1
        ? "One project, document or file has a new owner"
        : `${count} projects, documents or files have a new owner`,
  },
  {
    listed: "Ce qui attend un nouveau propriétaire",
    kinds: { project: "Projet", document: "Document", file: "Fichier" },
    andMore: (count) => `et ${count} de plus`,
    yoursAlone: "Ce qui suit n’appartient qu’à vous, et d’autres personnes s’en servent.",
    heirAddress: "Adresse e-mail de la personne qui en hérite",
    disableTitle: (name) => `Désactiver le compte ${de(name)}\u00a0?`,
    disable: "Désactiver",
    signedOut: "Cette personne est déconnectée partout, et ne peut plus se connecter.",
    tokensEnd: (count) =>
      `${count === 1 ? "Son jeton d’API prend fin" : `Ses ${count} jetons d’API prennent fin`} pour de bon.`,
    linksEnd: (count) =>
      `${count === 1 ? "Le lien qu’elle a créé prend fin" : `Les ${count} liens qu’elle a créés prennent fin`} pour de bon.`,
    invitationsEnd: (addresses) =>
      `Les invitations qu’elle a envoyées sont retirées\u00a0: ${addresses}. Vous pourrez les renvoyer.`,
    nothingDeleted: "Aucun document n’est supprimé, et les autres gardent leur accès.",
    leavesWork: (count) =>
      `Elle est seule propriétaire ${count === 1 ? "d’un projet, document ou fichier partagé" : `de ${count} projets, documents ou fichiers partagés`}. Vous pourrez ensuite choisir un nouveau propriétaire.`,
    handOverTitle: (name) => `Transférer le travail ${de(name)}`,
    recorded: "Un transfert est consigné, et toutes les personnes qui ont accès en sont informées.",
    nothingLeft: "Rien n’appartient à ce seul compte.",
    withPrivate: (count) => `Transférer aussi ce qui n’était pas partagé (${count})`,
    privateHint: "Ces projets, documents et fichiers peuvent être personnels.",
    newOwner: "Nouveau propriétaire",
    choose: "Choisir une personne…",
    handOver: "Transférer",
    handedOver: (count) =>
      count < 2
        ? `${count} projet, document ou fichier a un nouveau propriétaire`
        : `${count} projets, documents ou fichiers ont un nouveau propriétaire`,
  },
);
