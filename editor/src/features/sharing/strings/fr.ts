import type en from "./en";

export default {
  share: {
    label: "Partager",
    leave: (name) => `Quitter ${name}`,
    leaveProject: "Quitter le projet",
    confirmLeaving: (name) =>
      `Quitter «\u00a0${name}\u00a0»\u00a0? Seul un propriétaire pourra vous y redonner accès.`,
    notLeft: "Vous y avez toujours accès",
    otherAccess: {
      document: "Cet accès vient de son projet, que vous pouvez quitter aussi, ou d’un groupe.",
      project: "Cet accès vient aussi d’un groupe. Un administrateur peut vous en retirer.",
    },
    withdrawn: "Vous n’avez plus accès à ce document",
    whyWithdrawn: "Son propriétaire ne le partage plus avec vous, ou l’a supprimé.",
  },
} satisfies typeof en;
