export default {
  outline: {
    title: "Outline",
    empty: "Headings appear here as you add them.",
    words: (count: number) => (count === 1 ? "word" : "words") as string,
    characters: (count: number) => (count === 1 ? "character" : "characters") as string,
    selected: "Selection:",
  },
};
