export default {
  shortcuts: {
    title: "Shortcuts",
    intro: "Press the keys, or type the Markdown shown in grey.",
    writing: "Writing",
    slash: "Insert or change a block",
    lineBreak: "Line break",
    indent: "Indent an item, or next cell",
    outdent: "Outdent an item, or previous cell",
    leave: "Let Tab leave the text",
    tools: "Go to the tools",
  },
  everywhere: {
    search: "Search",
    searchFor: (query: string) => `Search all documents for “${query}”`,
  },
};
