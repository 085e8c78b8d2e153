import type { Reading } from "../../../api/types";

export default {
  chat: {
    title: "Chat",
    hide: "Hide the chat",
    box: "Message",
    placeholder: "Ask a question, or ask for a change…",
    placeholderWithQuote: "What should be done with this passage?",
    send: "Send",
    stop: "Stop",
    emptyTitle: "Write with the chat",
    emptyText: (undo: string) =>
      `Ask about the document, or say what to change. Select a passage to work on it alone. ${undo} takes an edit back.`,
    titleForReaders: "Read with the chat",
    emptyForReaders: "Ask about the document, or about a passage that you select.",
    placeholderForReaders: "Ask a question…",
    removeQuote: "Remove the quote",
    selectedItem: "Selected item",
    mode: "The chat’s edits",
    modes: { apply: "Apply at once", review: "Review first" },
    onlyProposes: "Edits wait for you",
    modeNotSaved: "Your choice was not saved",
    reword: "Edit what you asked",
    newWording: "New wording",
    laterTurnsGo: "What follows will be removed.",
    askAgain: "Ask again",
    insert: "Insert below the cursor",
    keep: "Keep as a document",
    instructions: "Lasting instructions",
    forget: "Remove this instruction",
    notices: {
      budget_low: (percent: number) =>
        percent < 100
          ? `${percent}% of this month’s budget for the chat is spent.`
          : "This month’s budget for the chat is spent. An administrator can raise it.",
      kept_private: (count: number) =>
        count === 1
          ? "The new document is shared with nobody: it may be unfinished, or hold text that some readers of the project may not read. Check it, then move it to the project."
          : `${count} new documents are shared with nobody: they may be unfinished, or hold text that some readers of the project may not read. Check them, then move them to the project.`,
      changes_refused: () =>
        "Some of the model’s changes were refused, whatever it says, so the others wait for you.",
      limit_reached: () => "The model reached the limit for one request before it had finished.",
      occurrences: (count: number) =>
        count === 0
          ? "No occurrence was found."
          : `Found ${count === 1 ? "once" : `${count} times`}.`,
      documents_left: (count: number) =>
        `${count} more documents were not looked at. Accept these changes, then replace again.`,
      no_change: () => "The model found nothing to change.",
      sections_kept: (count: number) =>
        `${count === 1 ? "One section was" : `${count} sections were`} left untouched: the model’s text was unusable.`,
      changes_dropped: (count: number) =>
        `${count === 1 ? "One change was" : `${count} changes were`} left out: someone changed the same words.`,
    },
  },
  attachments: {
    label: "Attachments",
    add: "Attach a file",
    drop: "Drop to attach",
    reading: "Reading…",
    length: (count: string) => `${count} characters`,
    remove: (name: string) => `Remove ${name}`,
    unfold: "Put back as text",
    pasted: "Pasted text",
    alone: "See what is attached.",
    tooMany: (most: number) => `A message takes ${most} attachments at most`,
    importInstead: "Import the files into a project, and ask there.",
    removeFailed: "Remove what could not be read, then send.",
    more: "Show more",
  },
  sources: {
    label: "Sources",
    named: (number: number, title: string) => `Source ${number}: ${title}`,
    read: ({ passages, documents, of }: Reading) =>
      passages === 0
        ? `Nothing was read in the ${of === 1 ? "other document" : `${of} other documents`}.`
        : `${passages} ${passages === 1 ? "passage" : "passages"} read, in ${documents} of ${of} ${of === 1 ? "document" : "documents"}.`,
    unnamed: "source",
  },
  proposedMemory: {
    proposed: "Remember this?",
    kept: "Remembered",
    dismissed: "Not remembered",
    keep: "Keep",
    dismiss: "Dismiss",
  },
};
