export default {
  share: {
    label: "Share",
    leave: (name: string) => `Leave ${name}`,
    leaveProject: "Leave the project",
    confirmLeaving: (name: string) => `Leave “${name}”? Only an owner can share it with you again.`,
    notLeft: "You still have access",
    otherAccess: {
      document: "It comes from its project, which you can leave too, or from one of your groups.",
      project: "It also comes from one of your groups. An administrator can take you out of it.",
    },
    withdrawn: "You no longer have access to this document",
    whyWithdrawn: "Its owner has stopped sharing it with you, or has deleted it.",
  },
};
