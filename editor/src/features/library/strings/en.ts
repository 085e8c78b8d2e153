export default {
  library: {
    rename: "Rename the document",
    copied: (name: string) => `“${name}” was copied`,
    notCopied: "No copy was made",
  },
};
