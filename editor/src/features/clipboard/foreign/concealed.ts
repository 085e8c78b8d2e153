/** What a word processor's page did not show, although its clipboard holds it. */

import { type Crop, ifCutting } from "../../images/cropping";
import { all, made } from "./dom";

const BLACK = "rgb(0, 0, 0)";
const SPELT_IN_RGB: Record<string, string> = { black: BLACK, white: "rgb(255, 255, 255)" };
/** In pixels. A box and its picture differ by that much through rounding alone. */
const SLACK = 0.7;

const crops = new WeakMap<Element, Crop>();

/** Returns the crop that `noteCrops` found for an image. */
export const cropOf = (image: Element) => crops.get(image);

/** Finds the pictures that show through a smaller box, which is how Google Docs crops them. */
export function noteCrops(root: ParentNode): void {
  for (const image of all(root, "[style*=overflow] > img")) {
    const box = (image.parentElement as HTMLElement).style;
    const crop = box.overflow === "hidden" && cropThrough(box, image);
    if (!crop) continue;
    crops.set(image, crop);
    if (pixels(box.width)) image.setAttribute("width", String(Math.round(pixels(box.width))));
  }
}

function cropThrough(box: CSSStyleDeclaration, image: HTMLElement): Crop | undefined {
  const width = pixels(image.style.width) || Number(image.getAttribute("width"));
  const height = pixels(image.style.height) || Number(image.getAttribute("height"));
  if (!(width > 0 && height > 0)) return undefined;
  const left = -pixels(image.style.marginLeft);
  const top = -pixels(image.style.marginTop);
  const share = (cut: number, whole: number) => (cut > SLACK ? cut / whole : 0);
  return ifCutting({
    left: share(left, width),
    top: share(top, height),
    right: share(width - left - (pixels(box.width) || width), width),
    bottom: share(height - top - (pixels(box.height) || height), height),
  });
}

/** Reads a length in pixels. A length in any other unit counts as 0. */
const pixels = (length: string) => (length.endsWith("px") ? Number.parseFloat(length) : 0);

/** Empties the runs of text that have the colour of their ground, as in a redaction by hand. */
export function dropBlackedOut(root: ParentNode): void {
  for (const run of all(root, "span[style*=background]")) {
    for (const part of [run, ...all(run, "*")]) {
      if (inkOf(part) !== groundOf(part, run)) continue;
      for (const child of [...part.childNodes]) if (child instanceof Text) child.remove();
    }
  }
}

function groundOf(part: HTMLElement, run: HTMLElement): string {
  const { backgroundColor } = part.style;
  if (backgroundColor || part === run) return inRgb(backgroundColor);
  return groundOf(part.parentElement as HTMLElement, run);
}

/**
 * Gives the colour of an element's text. Text with no colour is black, except on Word's shading,
 * where it turns white if need be.
 */
function inkOf(part: HTMLElement): string | undefined {
  let isHighlighted = false;
  for (let holder: HTMLElement | null = part; holder; holder = holder.parentElement) {
    const probe = made(holder, "span");
    probe.style.color = holder.style.color || holder.getAttribute("color") || "";
    if (probe.style.color) return inRgb(probe.style.color);
    isHighlighted ||= holder.matches("[style*=mso-highlight]");
  }
  return isHighlighted ? BLACK : undefined;
}

const inRgb = (colour: string) => SPELT_IN_RGB[colour] ?? colour;
