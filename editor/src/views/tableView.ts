import type { NodeViewRenderer } from "@tiptap/core";
import { element } from "./element";

/** A wide table scrolls inside its own frame. */
export const tableView: NodeViewRenderer = () => {
  const contentDOM = element("tbody");
  const dom = element("div", { "data-type": "table" }, element("table", {}, contentDOM));
  return { dom, contentDOM };
};
