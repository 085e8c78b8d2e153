export default {
  recovered: {
    title: "Recovered text",
    why: "You typed this in a passage that someone else changed or deleted meanwhile. It is not in the document.",
    insert: "Put it back below the cursor",
    copy: "Copy",
    copied: "The text is copied",
    discard: "Discard",
    confirmDiscard: "Discard this text for good?",
    notLoaded: "Your recovered text could not be loaded",
    notCopied: "The text was not copied",
    notRemoved: "The recovered text is still kept",
  },
};
