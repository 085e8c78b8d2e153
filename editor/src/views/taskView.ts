import type { NodeViewRenderer } from "@tiptap/core";
import { words } from "../i18n/language";
import { element } from "./element";

export const taskView: NodeViewRenderer = ({ node, view, getPos }) => {
  const box = element("input", { type: "checkbox", "aria-label": words().nodes.done });
  const handle = element("span", { contenteditable: "false" }, box);
  const contentDOM = element("div");
  box.checked = node.attrs.checked;
  box.addEventListener("click", (event) => {
    const pos = getPos();
    if (!view.editable || pos === undefined) event.preventDefault();
    else view.dispatch(view.state.tr.setNodeAttribute(pos, "checked", box.checked));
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
