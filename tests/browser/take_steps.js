/** Takes steps through the editor's own keys, buttons, menus and clipboard. Gives each state. */
async (page, steps) => {
  const { view } = page.editor;
  const Selection = Object.getPrototypeOf(view.state.selection.constructor);
  const pause = () => new Promise((resolve) => setTimeout(resolve));
  const named = (selector, name) =>
    [...document.querySelectorAll(selector)].find(
      (each) => [each.ariaLabel, each.title, each.querySelector("span")?.textContent].includes(name),
    );
  const keydown = (target, init) =>
    target.dispatchEvent(new KeyboardEvent("keydown", { bubbles: true, cancelable: true, ...init }));
  const clipboardEvent = (type, clipboardData) =>
    page.dispatchEvent(new ClipboardEvent(type, { clipboardData, cancelable: true }));
  const pick = (all, share) => all[Math.floor(share * all.length)];
  const positionsOf = (isWanted) => {
    const found = [];
    view.state.doc.descendants((node, pos) => void (isWanted(node) && found.push(pos)));
    return found;
  };

  // A step is over once the server's answers to it have been read.
  const answers = [];
  const realFetch = window.fetch;
  window.fetch = (path, init) => {
    if (!path.startsWith("/api/markdown/")) return realFetch(path, init);
    answers.push(
      realFetch(path, init).then(async (response) => {
        const body = await response.json();
        if (!response.ok) reportError(new Error(`${path}: ${body.detail}`));
        return Object.assign(response, { json: async () => body });
      }),
    );
    return answers.at(-1);
  };
  page.copied ??= new DataTransfer();

  /** Beside a space or at an end of a line, but not after a marker that is still arriving. */
  const wordBreaks = () => {
    const found = [];
    view.state.doc.descendants((node, pos) => {
      if (!node.isTextblock) return;
      const text = node.textBetween(0, node.content.size, "", "\ufffc");
      const offsets = [0, ...[...text.matchAll(/ /g)].map(({ index }) => index), text.length];
      const whole = offsets.filter((offset) => !/Q[a-z]*$/.test(text.slice(0, offset)));
      found.push(...whole.map((offset) => pos + 1 + offset));
    });
    return found;
  };

  const actions = {
    /** The server is out of reach, so its answers are not waited for. */
    goOnAlone() {
      window.fetch = realFetch;
    },
    selectWords(share, count) {
      const breaks = wordBreaks();
      const first = Math.floor(share * breaks.length);
      const to = breaks[Math.min(first + count, breaks.length - 1)];
      page.editor.commands.setTextSelection({ from: breaks[first], to });
    },
    toLineStart(share) {
      page.editor.commands.setTextSelection(pick(positionsOf((node) => node.isTextblock), share) + 1);
    },
    select(share, length) {
      const { doc, tr } = view.state;
      const near = (pos) => Selection.near(doc.resolve(Math.min(pos, doc.content.size)));
      const start = near(Math.floor(share * doc.content.size));
      view.dispatch(tr.setSelection(start));
      if (!length || !start.empty) return;
      const end = Selection.findFrom(near(start.from + length).$to, -1, true);
      page.editor.commands.setTextSelection({ from: start.from, to: end.to });
    },
    selectCells(share, otherShare) {
      const { doc, tr } = view.state;
      const cells = positionsOf((node) => /cell/.test(node.type.spec.tableRole));
      const anchor = pick(cells, share);
      const table = (pos) => doc.resolve(pos).start(-1);
      if (anchor === undefined) return;
      const head = pick(cells.filter((each) => table(each) === table(anchor)), otherShare);
      view.dispatch(tr.setSelection(Selection.fromJSON(doc, { type: "cell", anchor, head })));
    },
    type(text) {
      for (const character of text) {
        const { from, to } = view.state.selection;
        const insert = () => view.state.tr.insertText(character);
        const handled = view.someProp("handleTextInput", (f) => f(view, from, to, character, insert));
        if (!handled) view.dispatch(insert());
      }
    },
    press(keys) {
      const key = keys.split("+").at(-1);
      const modifiers = { shiftKey: keys.includes("Shift+"), ctrlKey: keys.includes("Ctrl+") };
      const isLeftToBrowser = keydown(page, { key, altKey: keys.includes("Alt+"), ...modifiers });
      page.dispatchEvent(new KeyboardEvent("keyup", { key: "Shift", keyCode: 16 }));
      const native = { Backspace: "delete", Delete: "forwardDelete" }[key];
      if (isLeftToBrowser && native) document.execCommand(native);
    },
    tool: (name) => named(".toolbar button", name).click(),
    async choose(menu, name) {
      keydown(named(".toolbar button", menu), { key: "Enter" });
      await pause();
      const item = named("[role^=menuitem]", name);
      if (item && !item.ariaDisabled) item.click();
      else keydown(document.querySelector("[role=menu]"), { key: "Escape" });
      await pause();
    },
    copy(type) {
      if (view.state.selection.empty) return;
      page.copied = new DataTransfer();
      clipboardEvent(type, page.copied);
    },
    paste(type, text) {
      const given = new DataTransfer();
      if (type) given.setData(type, text);
      if (type || page.copied.types.length) clipboardEvent("paste", type ? given : page.copied);
    },
  };

  const states = [];
  for (const [action, ...details] of steps) {
    const before = view.state.doc;
    view.focus();
    // A person pauses between steps, so each is undone by itself.
    view.state["y-undo$"].undoManager.stopCapturing();
    try {
      await actions[action](...details);
    } catch (error) {
      reportError(error);
    }
    await Promise.all(answers.splice(0));
    await pause();
    states.push(view.state.doc === before ? null : view.state.doc);
  }
  window.fetch = realFetch;
  return JSON.stringify(states);
}
