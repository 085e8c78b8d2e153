import type { NodeViewRenderer } from "@tiptap/core";
import { Selection } from "@tiptap/pm/state";
import { words } from "../words";
import { element } from "./element";

/** A task. A click on its box leaves the keys to the text, where a space cannot flip the tick. */
export const taskView: NodeViewRenderer = ({ node, view, getPos }) => {
  const box = element("input", { type: "checkbox", "aria-label": words().nodes.done });
  const handle = element("span", { contenteditable: "false" }, box);
  const contentDOM = element("div");
  let isMousePressed = false;

  /** A cursor stays where it is. Without one, typing goes on at the end of the task's line. */
  function giveFocusToText(pos: number) {
    const { tr, doc, selection } = view.state;
    if (view.hasFocus() && selection.empty) return;
    const line = Selection.near(doc.resolve(pos + 1)).$from;
    view.dispatch(tr.setSelection(Selection.near(doc.resolve(line.end()), -1)));
    view.focus();
  }

  box.checked = node.attrs.checked;
  box.addEventListener("pointerdown", ({ pointerType }) => {
    isMousePressed = pointerType === "mouse";
  });
  box.addEventListener("mousedown", (event) => event.preventDefault());
  box.addEventListener("click", (event) => {
    const pos = getPos();
    if (!view.editable || pos === undefined) return event.preventDefault();
    view.dispatch(view.state.tr.setNodeAttribute(pos, "checked", box.checked));
    // After a tap, the focus would bring up a keyboard.
    if (isMousePressed) giveFocusToText(pos);
    isMousePressed = false;
  });
  return {
    dom: element("li", { "data-type": "taskItem" }, handle, contentDOM),
    contentDOM,
    stopEvent: (event) => event.target === box,
    update(next) {
      if (next.type !== node.type) return false;
      box.checked = next.attrs.checked;
      return true;
    },
  };
};
