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
    leave: (name: string) => `Leave ${name}`,
    leaveProject: "Leave the project",
    confirmLeaving: (name: string) =>
      `Leave “${name}”? Only its owner can share it with you again.`,
    notLeft: "You still have access",
    otherAccess: "It comes from its project, which you can leave too.",
    withdrawn: "You no longer have access to this document",
    whyWithdrawn: "Its owner has stopped sharing it with you, or has deleted it.",
  },
  {
    label: "Partager",
    leave: (name) => `Quitter ${name}`,
    leaveProject: "Quitter le projet",
    confirmLeaving: (name) =>
      `Quitter «\u00a0${name}\u00a0»\u00a0? Seul son propriétaire pourra vous y redonner accès.`,
    notLeft: "Vous y avez toujours accès",
    otherAccess: "Cet accès vient de son projet, que vous pouvez quitter aussi.",
    withdrawn: "Vous n’avez plus accès à ce document",
    whyWithdrawn: "Son propriétaire ne le partage plus avec vous, ou l’a supprimé.",
  },
);
