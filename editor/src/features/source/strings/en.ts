export default {
  source: {
    title: "Markdown source",
    apply: "Apply",
    discard: "Discard changes",
    back: "Back to the page",
    confirmDiscard: "Discard what you changed in the source?",
    unapplied: "Not applied yet",
    conflict:
      "Someone has changed the same passage, so nothing was applied. Take what you need from the current version, then put yours in its place.",
    current: "Current version",
    yours: "Your version",
    overwrite: "Replace it with mine",
  },
};
