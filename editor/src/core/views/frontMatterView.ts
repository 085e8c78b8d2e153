import type { Editor, NodeViewRenderer } from "@tiptap/core";
import type { Node } from "@tiptap/pm/model";
import { simpleDiffString } from "lib0/diff";
import { deliberately } from "../editing/frontMatterGuard";
import { words } from "../words";
import { button, element } from "./element";
import { SourceField } from "./sourceField";

/**
 * Gives the values of the first plain `key: value` lines, for a glance. The server reads the YAML.
 */
function glance(yaml: string): string {
  const values = [...yaml.matchAll(/^(?!title:)[\w-]+: +["']?(.+?)["']? *$/gm)];
  return values.map((match) => match[1]).join(" · ");
}

/** Finds the box of the front matter. Once open it shows, even if the template would hide it. */
export const propertiesBox = ({ view }: Editor) =>
  view.dom.querySelector(":scope > details[data-type=frontMatter]");

export const frontMatterView: NodeViewRenderer = ({ node, view, getPos }) => {
  const { properties, propertiesSource, removeProperties } = words().nodes;
  let current = node;

  const field = new SourceField(view, propertiesSource, {
    input(text) {
      const { index, remove, insert } = simpleDiffString(current.textContent, text);
      const from = (getPos() ?? 0) + 1 + index;
      view.dispatch(deliberately(view.state.tr.insertText(insert, from, from + remove)));
    },
    escape() {
      details.open = false;
      view.focus();
    },
  });
  const remove = button(removeProperties, () => {
    const pos = getPos() ?? 0;
    view.dispatch(deliberately(view.state.tr.delete(pos, pos + current.nodeSize)));
    view.focus();
  });
  const values = element("span");
  const summary = element("summary", {}, element("b", {}, properties), values);
  const details = element("details", { "data-type": "frontMatter" }, summary, field.dom, remove);

  function update(next: Node): boolean {
    if (next.type !== node.type) return false;
    current = next;
    values.textContent = glance(next.textContent);
    field.show(next.textContent);
    return true;
  }

  update(node);
  return { dom: details, update, stopEvent: () => true, ignoreMutation: () => true };
};
