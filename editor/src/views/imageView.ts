import type { NodeViewRenderer } from "@tiptap/core";
import type { Node } from "@tiptap/pm/model";
import { api } from "../api/api";
import { words } from "../i18n/language";
import { element } from "./element";
import { markedElement } from "./markedElement";

/** An image comes from this server or not at all; otherwise its text and address stand in. */
export function imageFrame(node: Node, documentId: string): HTMLElement {
  const { src, alt, title, width } = node.attrs;
  const image = element("img", { src: api.imageUrl(documentId, src), alt, draggable: "false" });
  const frame = element("span", { "data-type": "image" }, image);
  if (width) image.width = width;
  if (title) frame.append(element("span", { class: "caption" }, title));
  image.addEventListener("error", () => {
    const { imageNotShown } = words().nodes;
    const parts = [element("span", {}, alt || imageNotShown), element("small", {}, src)];
    image.replaceWith(element("span", { class: "absent-image", title: imageNotShown }, ...parts));
  });
  return frame;
}

export const imageView =
  (documentId: string): NodeViewRenderer =>
  ({ node }) => ({
    dom: markedElement(node, imageFrame(node, documentId)),
    ignoreMutation: ({ type }) => type !== "selection",
  });
