/** An image comes from this server or not at all; otherwise a card stands in. */

import type { NodeViewRenderer } from "@tiptap/core";
import type { Node } from "@tiptap/pm/model";
import { api } from "../../api/api";
import { element } from "../../core/views/element";
import { markedElement } from "../../core/views/markedElement";
import { absentCard, failureCard, progressCard } from "./imageCards";
import { type Images, isProvisional } from "./images";
import { resizeHandle } from "./resizeHandle";

/** Draws an image that is only looked at. */
export function imageFrame(node: Node, documentId: string): HTMLElement {
  const { src, alt, title, width } = node.attrs;
  const image = element("img", { src: api.imageUrl(documentId, src), alt, draggable: "false" });
  if (width) image.width = width;
  image.addEventListener("error", () => image.replaceWith(absentCard(node)));
  const caption = element("span", { class: "caption" }, title ?? "");
  return element("span", { "data-type": "image" }, image, caption);
}

export const imageView =
  (images: Images): NodeViewRenderer =>
  ({ node: first, view, getPos }) => {
    const image = element("img", { draggable: "false" });
    const picture = element("span", { class: "picture" }, image);
    const cards = element("span");
    const caption = element("span", { class: "caption" });
    const frame = element("span", { "data-type": "image" }, picture, cards, caption);
    const transfer = () => images.transfers.get().get(node.attrs.src);
    let node = first;
    let shown: string | File | null = null;
    let isAbsent = false;
    let drawn: unknown[] = [];

    /** A file shows from this computer while it travels. */
    function load(again = false) {
      const { src } = node.attrs;
      const { origin, state } = transfer() ?? {};
      const stored = isProvisional(src) ? null : api.imageUrl(images.documentId, src);
      const wanted = origin instanceof File && !(stored && state === "failed") ? origin : stored;
      if (wanted === shown && !again) return;
      URL.revokeObjectURL(image.src);
      shown = wanted;
      if (wanted) image.src = wanted instanceof File ? URL.createObjectURL(wanted) : wanted;
    }

    function draw() {
      load();
      const current = transfer();
      picture.hidden = isAbsent || !shown;
      const isAway = picture.hidden && images.provider.status.get().save === "offline";
      const inputs = [current, picture.hidden, isAway, node.attrs.src, node.attrs.alt];
      if (inputs.every((input, index) => input === drawn[index])) return;
      drawn = inputs;
      frame.ariaBusy = current && current.state !== "failed" ? "true" : null;
      if (!current) cards.replaceChildren(picture.hidden ? absentCard(node, images) : "");
      else if (frame.ariaBusy) cards.replaceChildren(progressCard(current));
      else cards.replaceChildren(failureCard(images, node.attrs.src, current, remove));
    }

    function remove() {
      const pos = getPos() ?? 0;
      images.provider.history.asOneStep(() => view.dispatch(view.state.tr.delete(pos, pos + 1)));
      view.focus();
    }

    function resize(width: number) {
      const tr = view.state.tr.setNodeAttribute(getPos() ?? 0, "width", width);
      images.provider.history.asOneStep(() => view.dispatch(tr));
    }

    function update(next: Node): boolean {
      if (next.type !== node.type || next.attrs.marks !== node.attrs.marks) return false;
      node = next;
      const { src, alt, title, width } = node.attrs;
      images.notice(src);
      image.alt = alt;
      if (width) image.width = width;
      else image.removeAttribute("width");
      caption.textContent = title;
      draw();
      return true;
    }

    for (const outcome of ["load", "error"]) {
      image.addEventListener(outcome, () => {
        isAbsent = outcome === "error";
        draw();
      });
    }
    // A linked image's buttons do not follow the link.
    cards.addEventListener("click", (event) => view.editable && event.preventDefault());
    picture.append(resizeHandle("left", image, resize), resizeHandle("right", image, resize));
    update(node);
    const endings = [
      images.transfers.subscribe(draw),
      images.news.subscribe(() => isAbsent && load(true)),
    ];
    return {
      dom: markedElement(node, frame),
      update,
      stopEvent: ({ target }) =>
        target instanceof Element && target.matches("button, .resize-handle"),
      ignoreMutation: ({ type }) => type !== "selection",
      destroy() {
        URL.revokeObjectURL(image.src);
        for (const end of endings) end();
      },
    };
  };
