import type { NodeViewRenderer } from "@tiptap/core";
import type { Node } from "@tiptap/pm/model";
import { NodeSelection, Selection } from "@tiptap/pm/state";
import { words } from "../words";
import { element } from "./element";
import { markedElement } from "./markedElement";
import { drawFormula, Preview } from "./preview";
import { SourceField } from "./sourceField";

/** A typeset formula. A click, or Enter while it is selected, opens its source. */
export const formulaView: NodeViewRenderer = ({ node, view, getPos }) => {
  const preview = new Preview(drawFormula(node.isBlock || node.attrs.display));
  const frame = element(
    node.isBlock ? "div" : "span",
    { "data-type": node.type.name },
    preview.dom,
  );
  let latex = "";

  const field = new SourceField(view, words().nodes.formula, {
    input(text) {
      const pos = getPos();
      if (pos !== undefined) view.dispatch(view.state.tr.setNodeAttribute(pos, "latex", text));
    },
    escape: leave,
  });
  // Removing a box while it is losing the focus is an error in Chromium.
  field.dom.addEventListener("blur", () => queueMicrotask(() => field.dom.remove()));
  field.dom.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || node.isBlock) return;
    event.preventDefault();
    leave();
  });

  function open() {
    frame.append(field.dom);
    field.dom.focus();
  }

  function leave() {
    const { tr, doc } = view.state;
    view.dispatch(tr.setSelection(Selection.near(doc.resolve((getPos() ?? 0) + 1))));
    view.focus();
  }

  function openOnEnter(event: KeyboardEvent) {
    const { selection } = view.state;
    if (event.key !== "Enter" || event.target !== view.dom) return;
    if (!(selection instanceof NodeSelection) || selection.from !== getPos()) return;
    event.preventDefault();
    open();
  }

  function update(next: Node): boolean {
    const { marks, display } = next.attrs;
    if (next.type !== node.type || marks !== node.attrs.marks) return false;
    if (display !== node.attrs.display) return false;
    latex = next.attrs.latex;
    preview.show(latex);
    field.show(latex);
    return true;
  }

  const stopListening = () => view.dom.removeEventListener("keydown", openOnEnter, true);
  preview.dom.addEventListener("click", open);
  update(node);
  return {
    dom: markedElement(node, frame),
    update,
    selectNode() {
      frame.classList.add("ProseMirror-selectednode");
      view.dom.addEventListener("keydown", openOnEnter, true);
      if (latex === "" && view.hasFocus()) queueMicrotask(open);
    },
    deselectNode() {
      frame.classList.remove("ProseMirror-selectednode");
      stopListening();
    },
    destroy: stopListening,
    stopEvent: (event) => event.target === field.dom,
    ignoreMutation: () => true,
  };
};
