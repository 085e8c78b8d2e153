// Runs in both pages of `editor.py`, before their own scripts.

const afterPaint = () =>
  new Promise((resolve) =>
    requestAnimationFrame(() => {
      const channel = new MessageChannel();
      channel.port1.onmessage = () => resolve(performance.now());
      channel.port2.postMessage(null);
    }),
  );

window.keystrokes = [];
addEventListener(
  "keydown",
  ({ timeStamp }) => {
    window.painted = afterPaint().then((time) => keystrokes.push(time - timeStamp));
  },
  true,
);

/** Puts the cursor in the first paragraph after this part of the document. */
window.goTo = (part) => {
  const { editor } = document.querySelector(".ProseMirror");
  const { doc } = editor.state;
  let place = 0;
  doc.forEach((block, pos) => {
    if (!place && block.type.name === "paragraph" && pos >= part * doc.content.size) place = pos + 1;
  });
  editor.view.focus();
  editor.chain().setTextSelection(place).scrollIntoView().run();
};

/** When a first character, typed as soon as the page holds the document, has been painted. */
window.editable = (async () => {
  const isThere = () =>
    document.querySelector(".ProseMirror[contenteditable=true]")?.childElementCount > 1;
  await new Promise((resolve) => {
    const watcher = new MutationObserver(() => isThere() && resolve(watcher.disconnect()));
    watcher.observe(document, { childList: true, subtree: true });
  });
  await afterPaint();
  const { editor } = document.querySelector(".ProseMirror");
  const { size } = editor.state.doc.content;
  goTo(0);
  document.execCommand("insertText", false, "x");
  const time = await afterPaint();
  if (editor.state.doc.content.size !== size + 1) throw new Error("The page took no character.");
  return time;
})();
