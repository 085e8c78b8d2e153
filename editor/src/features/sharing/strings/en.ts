export default {
  share: {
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
};
