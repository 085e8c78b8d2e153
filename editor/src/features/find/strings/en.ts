export default {
  find: {
    label: "Find",
    previous: "Previous match",
    next: "Next match",
    none: "No match",
    place: (rank: string, total: string) => `${rank} of ${total}`,
    options: { matchCase: "Match case", wholeWord: "Whole words", matchAccents: "Match accents" },
    showReplace: "Show replacement",
    replacement: "Replace with",
    replace: "Replace",
    replaceAll: "Replace all",
    replaced: (count: number) => `${count} replaced`,
    passageGone: "This passage was not found. It may have changed.",
  },
};
