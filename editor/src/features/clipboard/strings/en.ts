export default {
  clipboard: {
    pastedPlain: "Pasted without formatting",
    pasteWarnings: "Pasted, with warnings",
    copiedPlain: "Copied, but not as Markdown",
  },
};
