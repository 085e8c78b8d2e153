export default {
  suggesting: {
    mode: "Mode",
    notSaved: "Your suggestion is not saved: keep this tab open.",
    kept: "Your suggestion is not sent yet, and is kept in this browser.",
    discard: "Discard",
    confirmDiscard: "Discard what is not saved?",
    leaveUnsent:
      "Your suggestion is not sent, and will wait until you open this document again. Leave anyway?",
    noImages: "A new image cannot be suggested, so nothing was added.",
    unavailable: "Suggesting is not available",
  },
};
