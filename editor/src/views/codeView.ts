import type { NodeViewRenderer } from "@tiptap/core";
import { TextSelection } from "@tiptap/pm/state";
import { words } from "../i18n/language";
import { button, element } from "./element";
import { drawDiagram, drawFormula, Preview } from "./preview";

const DRAWN = new Map([
  ["mermaid", drawDiagram],
  ["math", drawFormula(true)],
]);

/** Code. A diagram or a formula shows as its drawing, with its source while the cursor is in it. */
export const codeView: NodeViewRenderer = ({ node, view, getPos }) => {
  const language: string = node.attrs.language ?? "";
  const contentDOM = element("code");
  const source = element("pre", { spellcheck: "false", "data-language": language }, contentDOM);
  const dom = element("div", { "data-type": "codeBlock" }, source);
  const draw = DRAWN.get(language.toLowerCase());
  const preview = draw && new Preview(draw);

  function editSource() {
    const { tr, doc } = view.state;
    const end = doc.resolve((getPos() ?? 0) + 1).end();
    view.dispatch(tr.setSelection(TextSelection.create(doc, end)));
    view.focus();
  }

  const figure = element("div", { class: "figure", contenteditable: "false" });
  if (preview) {
    figure.append(preview.dom, button(words().nodes.editSource, editSource));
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
