export default {
  library: {
    copied: (name: string) => `“${name}” was copied`,
    notCopied: "No copy was made",
  },
};
