export default {
  edit: {
    statuses: {
      proposed: "Edit proposed",
      applied: "Edit applied",
      rejected: "Edit rejected",
      undone: "Edit undone",
    },
    undo: "Undo",
    redo: "Redo",
    accept: "Accept",
    reject: "Reject",
    withdraw: "Withdraw",
    publish: "Suggest to everyone",
    acceptAll: "Accept all",
    rejectAll: "Reject all",
    changeStatuses: { applied: "Applied", rejected: "Rejected", undone: "Undone" },
    count: (count: number) => `${count} changes`,
    more: (count: number) => `Show more (${count} left)`,
    show: "Show in the page",
    conflict: "This passage has changed since.",
    forEditors: "Only those who can edit the document see past changes.",
    reasons: {
      large_removal: "This removes a lot of text, so it waits for you.",
      comment: "Everyone who reads the document sees this proposal.",
      other_document: "A change to a document that is not open always waits for you.",
      incomplete: "Only a part of the job was done, so this waits for you.",
      changed_meanwhile: "Someone changed the document meanwhile, so this waits for you.",
      private_source:
        "The chat has read documents or instructions that some readers of this document may not read, and this edit may hold their text. Only you see it until you accept it.",
      guess: "This model cannot choose a passage reliably. Check that it is the right one.",
      unchecked_model:
        "This server’s model has not passed its check, so its edits wait for you. Read this one closely.",
    },
    notSettled: "The change still waits",
  },
  review: {
    label: "Suggestions",
    count: (count: number) => (count === 1 ? "1 suggestion" : `${count} suggestions`),
    next: "Next suggestion",
    previous: "Previous suggestion",
    by: (author: string) => `Suggestion by ${author}`,
    chatFor: (author: string) => `Chat (${author})`,
    replacingFor: (author: string) => `Find and replace (${author})`,
    programOf: (author: string) => `Program (${author})`,
    unfit: (count: number) => (count === 1 ? "1 no longer fits" : `${count} no longer fit`),
    notDrawn: (count: number) => `${count} not in the page`,
    held: "A change that draws on a private document was left: accept it by itself, in the chat.",
    left: (count: number) =>
      count === 1
        ? "One suggestion was left: it, or its passage, has changed."
        : `${count} suggestions were left: they, or their passages, have changed.`,
  },
};
