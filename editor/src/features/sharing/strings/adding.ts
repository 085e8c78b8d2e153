import { bilingual } from "../../../i18n/bilingual";

export const addingWords = bilingual(
  {
    peopleOrGroups: "Email, name or group",
    role: "Access",
    add: "Add",
    suggestions: "Suggestions",
    disabled: "Disabled",
    members: (count: number) => (count === 1 ? "Group of 1 person" : `Group of ${count} people`),
    leaveOut: (name: string) => `Leave out ${name}`,
    unchanged: (role: string) => `Already has the access “${role}”, which is unchanged.`,
    keeps: (role: string, more: string) =>
      `${role} by name, and still has “${more}” through a group or the project.`,
    alreadyInvited: (role: string) => `Already invited, with the access “${role}”.`,
    onceEnabled: (role: string) => `${role}, but only once this disabled account is enabled again.`,
    noAccount: "There is no account for this address. An administrator can invite this person.",
    notAnAddress: "This is not an address. Give one, or choose among the suggestions.",
    mayBeInvited: (email: string, role: string) =>
      `${email} has no account yet. An invitation gives them one, with the access “${role}”.`,
    invite: "Invite",
    inviteAll: (count: number) => `Invite these ${count} people`,
  },
  {
    peopleOrGroups: "Adresse e-mail, nom ou groupe",
    role: "Accès",
    add: "Ajouter",
    suggestions: "Suggestions",
    disabled: "Désactivé",
    members: (count) => `Groupe de ${count}\u00a0${count < 2 ? "personne" : "personnes"}`,
    leaveOut: (name) => `Ne pas ajouter ${name}`,
    unchanged: (role) => `A déjà l’accès «\u00a0${role}\u00a0», qui reste inchangé.`,
    keeps: (role, more) =>
      `${role} à titre personnel, et garde «\u00a0${more}\u00a0» par un groupe ou par le projet.`,
    alreadyInvited: (role) => `A déjà une invitation, avec l’accès «\u00a0${role}\u00a0».`,
    onceEnabled: (role) => `${role}, mais seulement une fois ce compte réactivé.`,
    noAccount: "Aucun compte n’a cette adresse. Un administrateur peut inviter cette personne.",
    notAnAddress: "Ce n’est pas une adresse. Donnez-en une, ou choisissez parmi les suggestions.",
    mayBeInvited: (email, role) =>
      `${email} n’a pas encore de compte. Une invitation lui en donne un, avec l’accès «\u00a0${role}\u00a0».`,
    invite: "Inviter",
    inviteAll: (count) => `Inviter ces ${count}\u00a0personnes`,
  },
);
