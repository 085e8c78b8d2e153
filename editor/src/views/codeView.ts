import type { NodeViewRenderer } from "@tiptap/core";
import { NodeSelection, TextSelection } from "@tiptap/pm/state";
import { words } from "../i18n/language";
import { button, element } from "./element";
import { drawingOf, Preview } from "./preview";

/** Code. A diagram or a formula shows as its drawing, with its source while the cursor is in it. */
export const codeView: NodeViewRenderer = ({ node, view, getPos }) => {
  const language: string = node.attrs.language ?? "";
  const contentDOM = element("code");
  const source = element("pre", { spellcheck: "false", "data-language": language }, contentDOM);
  const dom = element("div", { "data-type": "codeBlock" }, source);
  const draw = drawingOf(language);
  const preview = draw && new Preview(draw);

  function editSource() {
    const { tr, doc } = view.state;
    const end = doc.resolve((getPos() ?? 0) + 1).end();
    view.dispatch(tr.setSelection(TextSelection.create(doc, end)));
    view.focus();
  }

  function selectWhole() {
    const { tr, doc } = view.state;
    view.dispatch(tr.setSelection(NodeSelection.create(doc, getPos() ?? 0)));
    view.focus();
  }

  const figure = element("div", { class: "figure", contenteditable: "false" });
  if (preview) {
    const labels = words().nodes;
    const buttons = [button(labels.select, selectWhole), button(labels.editSource, editSource)];
    figure.append(preview.dom, element("div", { class: "figure-buttons" }, ...buttons));
    preview.dom.addEventListener("click", editSource);
    preview.show(node.textContent);
    dom.append(figure);
  }
  return {
    dom,
    contentDOM,
    update(next) {
      if (!next.sameMarkup(node)) return false;
      preview?.show(next.textContent);
      return true;
    },
    stopEvent: (event) => figure.contains(event.target as Node),
    ignoreMutation: ({ target }) => figure.contains(target),
  };
};
