import { bilingual } from "../../../i18n/bilingual";
import { de } from "../../../i18n/elision";

export const groupWords = bilingual(
  {
    intro:
      "Owners can share a document or a project with a group. Whoever joins it gets that access at once, and whoever leaves it loses it.",
    newName: "Name of a new group",
    create: "Create",
    groups: "Groups",
    size: (count: number) => (count === 1 ? "1 member" : `${count} members`),
    shares: (count: number) => (count === 1 ? "1 share" : `${count} shares`),
    fromProvider: "Single sign-on",
    members: "Members",
    membersOf: (name: string) => `Members of ${name}`,
    actions: (name: string) => `Actions for ${name}`,
    rename: "Rename the group",
    tie: "Tie to single sign-on",
    tieIntro:
      "Those whom the sign-in service puts in its group join this one when they next sign in.",
    claim: "The group’s name at the sign-in service",
    claimHint: "Spell it exactly as the service sends it. Leave it empty to untie the group.",
    remove: "Delete the group",
    confirmRemoval: (name: string, shares: number) =>
      `Delete the group “${name}”? ${shares > 0 ? `Its members lose what is shared with it (${shares}). ` : ""}No document is deleted.`,
    comesBack: "If the sign-in service still names it, it will come back, with nothing shared.",
    unchanged: "Nothing was changed",
    addMembers: "Email or name",
    added: "Added",
    notAnAddress: "This is not an address. Give one, or choose among the suggestions.",
    noMembers: "Nobody is in this group yet.",
    claimed: (claim: string) =>
      `The sign-in service keeps this group, as “${claim}”. Someone whom you remove comes back at their next sign-in if it still names them, and someone whom you add stays.`,
    disabled: "Disabled",
    removeMember: (name: string) => `Remove ${name}`,
    confirmRemovingMember: (name: string) =>
      `Remove ${name} from the group? They lose what it gives them. In a project that they leave this way, their documents stay and the links that they made stop working.`,
  },
  {
    intro:
      "Un propriétaire peut partager un document ou un projet avec un groupe. Qui le rejoint obtient aussitôt cet accès, et qui le quitte le perd.",
    newName: "Nom d’un nouveau groupe",
    create: "Créer",
    groups: "Groupes",
    size: (count) => `${count}\u00a0${count < 2 ? "membre" : "membres"}`,
    shares: (count) => `${count}\u00a0${count < 2 ? "partage" : "partages"}`,
    fromProvider: "Connexion unique",
    members: "Membres",
    membersOf: (name) => `Membres ${de(name)}`,
    actions: (name) => `Actions pour ${name}`,
    rename: "Renommer le groupe",
    tie: "Rattacher à la connexion unique",
    tieIntro:
      "Ceux que le service de connexion place dans son groupe rejoignent celui-ci à leur prochaine connexion.",
    claim: "Nom du groupe dans le service de connexion",
    claimHint: "Écrivez-le exactement comme le service l’envoie. Laissez vide pour le détacher.",
    remove: "Supprimer le groupe",
    confirmRemoval: (name, shares) =>
      `Supprimer le groupe «\u00a0${name}\u00a0»\u00a0? ${shares > 0 ? `Ses membres perdent ce qui est partagé avec lui (${shares}). ` : ""}Aucun document n’est supprimé.`,
    comesBack: "Si le service de connexion le cite encore, il reviendra, sans aucun partage.",
    unchanged: "Rien n’a été modifié",
    addMembers: "Adresse e-mail ou nom",
    added: "Fait partie du groupe",
    notAnAddress: "Ce n’est pas une adresse. Donnez-en une, ou choisissez parmi les suggestions.",
    noMembers: "Ce groupe n’a pas encore de membre.",
    claimed: (claim) =>
      `Le service de connexion tient ce groupe, sous le nom «\u00a0${claim}\u00a0». Une personne que vous retirez revient à sa prochaine connexion s’il la cite encore, et une personne que vous ajoutez reste.`,
    disabled: "Désactivé",
    removeMember: (name) => `Retirer ${name}`,
    confirmRemovingMember: (name) =>
      `Retirer ${name} du groupe\u00a0? Cette personne perd ce qu’il lui donne. Dans un projet qu’elle quitte ainsi, ses documents restent et les liens qu’elle a créés cessent de fonctionner.`,
  },
);
