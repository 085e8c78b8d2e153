import { bilingual } from "../bilingual";

export const roles = bilingual(
  { owner: "Owner", editor: "Can edit", commenter: "Can comment", viewer: "Can view" },
  {
    owner: "Propriétaire",
    editor: "Peut modifier",
    commenter: "Peut commenter",
    viewer: "Peut lire",
  },
);

export const share = bilingual(
  {
    label: "Share",
    title: "Share this document",
    intro: "Give access to someone who has an account on this server.",
    role: "Access",
    roleOf: (name: string) => `Access of ${name}`,
    add: "Add",
    remove: (name: string) => `Remove ${name}`,
    nobody: "Only you have access.",
  },
  {
    label: "Partager",
    title: "Partager ce document",
    intro: "Donnez accès à une personne qui a un compte sur ce serveur.",
    role: "Accès",
    roleOf: (name) => `Accès de ${name}`,
    add: "Ajouter",
    remove: (name) => `Retirer ${name}`,
    nobody: "Personne d’autre n’y a accès.",
  },
);
