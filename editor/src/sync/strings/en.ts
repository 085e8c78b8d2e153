export default {
  syncing: {
    keptBoth: {
      title: "Someone changed the same words as you",
      lines: ["Both changes are in the document, side by side. Delete the one that is not wanted."],
    },
    keptTheirs: {
      title: "Part of what you deleted is still there",
      lines: ["Someone typed in that passage meanwhile, so their words stay in the document."],
    },
    notUndone: "The edit was not undone",
    templateNotChanged: "The look was not changed",
  },
  unappliedSource: {
    kept: "Your changes to the source are not applied",
    keptHow: "This browser keeps them. Open the Markdown source again to apply or discard them.",
    notKept: "This browser has no room to keep your changes. Apply them before closing the tab.",
  },
};
