import { bilingual } from "../../../i18n/bilingual";
import { de } from "../../../i18n/elision";

export const shareWords = bilingual(
  {
    title: { document: "Share this document", project: "Share this project" },
    intro: {
      document: "A change takes effect at once. Your chat stays private.",
      project: "Access covers all the documents in it, now and later.",
    },
    people: "People with access",
    roleOf: (name: string) => `Access of ${name}`,
    remove: (name: string) => `Remove ${name}`,
    leave: "Leave the project",
    you: (name: string) => `${name} (you)`,
    creator: "Creator",
    asCreator: "Can share it and delete it while they can edit in the project",
    onlyOwner: "The only owner: to leave, make someone else an owner first, or hand it over.",
    confirmOwner: (name: string) =>
      `Make ${name} an owner? Owners can share the project, delete it, and remove the other owners.`,
    confirmSteppingDown: "Stop being an owner? Only another owner can make you one again.",
    confirmRemoving: (name: string) =>
      `Remove ${name} from the project? The documents that they made stay with the project. The links that they made in it stop working, unless a group still gives them as much access.`,
    confirmRemovingGroup: (name: string) =>
      `Remove the group “${name}” from the project? The documents that its members made stay with the project. The links that they made in it stop working, unless they still have as much access in another way.`,
    confirmLeaving:
      "Leave the project? The documents that you made stay with it, and the links that you made in it stop working. Only an owner can add you again.",
    groupFloor: "What a group gives cannot be lowered or removed for one person.",
    membersOf: (name: string) => `Members of ${name}`,
    groupsOwn:
      "They have this access together. Only an administrator can take one of them out of the group.",
    invited: "Invited",
    invitedUntil: (role: string, moment: string) => `${role}, on joining before ${moment}`,
    withdraw: (email: string) => `Withdraw the offer to ${email}`,
    activity: "Activity",
    throughGroup: (name: string) => `through the group “${name}”`,
    from: {
      owner: "as its owner",
      share: "by name",
      group: "through a group",
      link: "by a link",
      project: "through the project",
    },
    moreOn: (count: number) => `Has more access to ${count} of its documents`,
    onlyOn: (count: number) => `Has access to ${count} of its documents only`,
    disabled: "Disabled",
    throughProject: (name: string) =>
      `It belongs to the project “${name}”. The access that this gives cannot be lowered here.`,
    projectLinks: "Whoever has a link to the project can open it too.",
    seeWho: "See with whom",
    isPublic: "This document is public.",
    whyPublic:
      "Anyone can read it on the project’s published site, with no account. An owner of the project can take it off.",
    seePublic: "See the public page",
    links: {
      title: "Links",
      role: "What the link allows",
      lifetime: "How long it lasts",
      forEver: "No expiry",
      forDays: (days: number) => (days === 1 ? "For 1 day" : `For ${days} days`),
      create: "Create a link",
      made: "New link",
      forAnyone: "Anyone who has it can read, with no account.",
      forAccounts: "Whoever has it must sign in to use it.",
      until: (moment: string) => `Until ${moment}`,
      openedBy: (names: string) => `Opened by ${names}`,
      expired: "Expired",
      revoke: (moment: string) => `Revoke the link of ${moment}`,
    },
  },
  {
    title: { document: "Partager ce document", project: "Partager ce projet" },
    intro: {
      document: "Tout changement s’applique aussitôt. Votre chat reste privé.",
      project: "L’accès vaut pour tous ses documents, présents et à venir.",
    },
    people: "Personnes qui y ont accès",
    roleOf: (name) => `Accès ${de(name)}`,
    remove: (name) => `Retirer ${name}`,
    leave: "Quitter le projet",
    you: (name) => `${name} (vous)`,
    creator: "Auteur",
    asCreator:
      "Peut le partager et le supprimer tant que dure son droit de modifier dans le projet",
    onlyOwner:
      "Unique propriétaire\u00a0: pour partir, nommez-en d’abord un autre, ou transférez le projet.",
    confirmOwner: (name) =>
      `Nommer ${name} propriétaire\u00a0? Un propriétaire peut partager le projet, le supprimer et retirer les autres propriétaires.`,
    confirmSteppingDown:
      "Ne plus être propriétaire\u00a0? Seul un autre propriétaire pourra vous rendre ce rôle.",
    confirmRemoving: (name) =>
      `Retirer ${name} du projet\u00a0? Les documents que cette personne a créés restent au projet. Les liens qu’elle y a créés cessent de fonctionner, sauf si un groupe lui donne encore autant de droits.`,
    confirmRemovingGroup: (name) =>
      `Retirer le groupe «\u00a0${name}\u00a0» du projet\u00a0? Les documents créés par ses membres restent au projet. Les liens qu’ils y ont créés cessent de fonctionner, sauf s’ils gardent autant de droits par ailleurs.`,
    confirmLeaving:
      "Quitter le projet\u00a0? Les documents que vous avez créés y restent, et les liens que vous y avez créés cessent de fonctionner. Seul un propriétaire pourra vous y redonner accès.",
    groupFloor: "Ce que donne un groupe ne se réduit ni ne se retire pour une seule personne.",
    membersOf: (name) => `Membres ${de(name)}`,
    groupsOwn:
      "Ils ont cet accès ensemble. Seul un administrateur peut retirer l’un d’eux du groupe.",
    invited: "Invitation",
    invitedUntil: (role, moment) => `${role}, en l’acceptant avant le ${moment}`,
    withdraw: (email) => `Retirer l’offre faite à ${email}`,
    activity: "Activité",
    throughGroup: (name) => `par le groupe «\u00a0${name}\u00a0»`,
    from: {
      owner: "comme propriétaire",
      share: "à titre personnel",
      group: "par un groupe",
      link: "par un lien",
      project: "par le projet",
    },
    moreOn: (count) => `A davantage de droits sur ${count} de ses documents`,
    onlyOn: (count) => `N’a accès qu’à ${count} de ses documents`,
    disabled: "Désactivé",
    throughProject: (name) =>
      `Il appartient au projet «\u00a0${name}\u00a0». L’accès qui en découle ne se réduit pas ici.`,
    projectLinks: "Quiconque a un lien vers le projet peut aussi l’ouvrir.",
    seeWho: "Voir avec qui",
    isPublic: "Ce document est public.",
    whyPublic:
      "Tout le monde peut le lire sans compte sur le site publié du projet. Un propriétaire du projet peut l’en retirer.",
    seePublic: "Voir la page publique",
    links: {
      title: "Liens",
      role: "Ce que permet le lien",
      lifetime: "Sa durée",
      forEver: "Sans expiration",
      forDays: (days) => (days === 1 ? "Pendant 1 jour" : `Pendant ${days} jours`),
      create: "Créer un lien",
      made: "Nouveau lien",
      forAnyone: "Ce lien suffit pour lire, sans compte.",
      forAccounts: "Il faut se connecter pour s’en servir.",
      until: (moment) => `Jusqu’au ${moment}`,
      openedBy: (names) => `Ouvert par ${names}`,
      expired: "Expiré",
      revoke: (moment) => `Révoquer le lien du ${moment}`,
    },
  },
);
