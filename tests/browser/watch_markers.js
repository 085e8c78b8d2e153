/**
 * Gives the markers that this person's own changes have added (1) or removed (-1) since the last
 * call. What comes from the server is left out, but not an undo.
 */
({ editor }) => {
  const markersIn = (doc) => doc.textBetween(0, doc.content.size, "\n", "\n").match(/Q[a-z]+Z/g);
  if (!editor.markerChanges) {
    editor.markerChanges = [];
    editor.on("transaction", ({ transaction, appendedTransactions }) => {
      const fromCrdt = transaction.getMeta("y-sync$");
      if (!transaction.docChanged || (fromCrdt && !fromCrdt.isUndoRedoOperation)) return;
      const { doc } = appendedTransactions.at(-1) ?? transaction;
      for (const marker of markersIn(transaction.before) ?? []) editor.markerChanges.push([marker, -1]);
      for (const marker of markersIn(doc) ?? []) editor.markerChanges.push([marker, 1]);
    });
  }
  const sums = {};
  for (const [marker, change] of editor.markerChanges.splice(0)) {
    sums[marker] = (sums[marker] ?? 0) + change;
  }
  return Object.entries(sums).filter(([, sum]) => sum !== 0);
}
