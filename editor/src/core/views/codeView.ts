import type { NodeViewRenderer } from "@tiptap/core";
import type { Node as Block } from "@tiptap/pm/model";
import { NodeSelection, TextSelection } from "@tiptap/pm/state";
import type { Decoration } from "@tiptap/pm/view";
import { words } from "../words";
import { Colouring } from "./code/colouring";
import { languagePicker } from "./code/languagePicker";
import { button, element } from "./element";
import { drawingOf, Preview } from "./preview";

/** Code. A diagram or a formula shows as its drawing, with its source while the cursor is in it. */
export const codeView: NodeViewRenderer = ({ node, view, getPos, decorations }) => {
  const language: string = node.attrs.language ?? "";
  const contentDOM = element("code");
  const source = element("pre", { spellcheck: "false", "data-language": language }, contentDOM);
  const dom = element("div", { "data-type": "codeBlock" }, source);
  const draw = drawingOf(language);
  const preview = draw && new Preview(draw);
  const colouring = language && !draw ? new Colouring(contentDOM, language) : null;
  let picker: HTMLElement | undefined;

  function setLanguage(chosen: string | null) {
    view.dispatch(view.state.tr.setNodeAttribute(getPos() ?? 0, "language", chosen));
    view.focus();
  }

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
    dom.append(figure);
  }

  function update(next: Block, around: readonly Decoration[]): boolean {
    if (!next.sameMarkup(node)) return false;
    preview?.show(next.textContent);
    colouring?.refresh();
    if (!picker && around.some(({ spec }) => spec.hasCursor)) {
      picker = element("div", { contenteditable: "false" }, languagePicker(language, setLanguage));
      dom.append(picker);
    }
    return true;
  }

  const isBeside = (target: Node) => figure.contains(target) || !!picker?.contains(target);
  update(node, decorations);
  return {
    dom,
    contentDOM,
    update,
    stopEvent: (event) => isBeside(event.target as Node),
    ignoreMutation: ({ type, target }) =>
      isBeside(target) || (type === "childList" && target === dom && dom.contains(contentDOM)),
    destroy: () => colouring?.destroy(),
  };
};
