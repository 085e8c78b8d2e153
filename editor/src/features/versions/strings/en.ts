export default {
  restores: {
    restoredBy: (name: string) => `${name} has restored an earlier version`,
    whereItWent: "What it replaced is kept in the version history.",
    whoHasIt: "An editor can find what it replaced in the version history.",
  },
};
