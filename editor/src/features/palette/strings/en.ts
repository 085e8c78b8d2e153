export default {
  everywhere: {
    search: "Search",
    searchFor: (query: string) => `Search all documents for “${query}”`,
  },
};
