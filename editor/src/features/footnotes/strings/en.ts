export default {
  notes: {
    note: (number: number) => `Footnote ${number}`,
    blank: "This footnote has no text yet.",
    back: (number: number) => `Back to the call of footnote ${number}`,
    uncalled: "Nothing calls this footnote, so it prints last.",
    remove: "Delete it",
    stranded: (count: number): string =>
      count > 1
        ? "These footnotes are no longer called, and stay in the document"
        : "This footnote is no longer called, and stays in the document",
  },
};
