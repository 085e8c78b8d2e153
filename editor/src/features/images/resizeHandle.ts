import { element } from "../../core/views/element";
import { fitting } from "./imageEditing";

/** Makes a grip on one side of an image. The document changes once, when it is let go. */
export function resizeHandle(
  side: "left" | "right",
  image: HTMLImageElement,
  onResize: (width: number) => void,
): HTMLElement {
  const handle = element("span", { class: "resize-handle", "data-side": side });
  let start: { x: number; width: number } | null = null;

  handle.addEventListener("pointerdown", (event) => {
    event.preventDefault();
    handle.setPointerCapture(event.pointerId);
    start = { x: event.clientX, width: image.width };
  });
  handle.addEventListener("pointermove", ({ clientX }) => {
    if (!start) return;
    // A centred image grows on both sides.
    const gain = (side === "left" ? -1 : 1) * (image.closest(".is-figure") ? 2 : 1);
    image.width = fitting(image, start.width + gain * (clientX - start.x));
  });
  handle.addEventListener("lostpointercapture", () => {
    if (start && image.width !== start.width) onResize(image.width);
    start = null;
  });
  return handle;
}
