import type en from "./en";

export default {
  share: {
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
} satisfies typeof en;
