/** What stands in the place of an image that cannot be shown, or lies over one on its way. */

import type { Node } from "@tiptap/pm/model";
import { button, element } from "../../core/views/element";
import { explain } from "../../i18n/explain";
import { pickImages } from "./imageEditing";
import { type Images, isProvisional, nameIn } from "./images";
import type { Transfer } from "./transfer";
import { words } from "./words";

function card(title: string, detail: string, ...buttons: HTMLElement[]): HTMLElement {
  for (const each of buttons) each.className = "button small";
  const lines = [element("b", {}, title), element("small", {}, detail)];
  const row = buttons.length > 0 ? [element("span", { class: "row" }, ...buttons)] : [];
  return element("span", { class: "image-card" }, ...lines, ...row);
}

const upload = (label: string, images: Images, src: string, replaces?: number) =>
  button(label, () => pickImages(([file]) => file && images.store(src, file, replaces)));

/**
 * Makes the card that stands in for an image that does not show. Without `images`, it offers
 * nothing.
 */
export function absentCard({ attrs: { src, alt } }: Node, images?: Images): HTMLElement {
  const labels = words().images;
  const host = /^https?:\/\//i.test(src) && URL.canParse(src) && new URL(src).host;
  if (host) {
    const load = images ? [button(labels.storeCopy, () => images.store(src, src))] : [];
    const made = card(alt || labels.image, labels.elsewhere(host), ...load);
    made.title = src;
    return made;
  }
  // The file is most likely there: an offer to upload it would have it replaced.
  if (images?.provider.status.get().save === "offline" && !isProvisional(src))
    return card(alt || labels.image, labels.awaitsServer);
  const detail = (isProvisional(src) ? labels.notArrived : labels.missing)(nameIn(src));
  return card(alt || labels.image, detail, ...(images ? [upload(labels.upload, images, src)] : []));
}

export function failureCard(images: Images, src: string, transfer: Transfer, remove: () => void) {
  const labels = words().images;
  const { origin, replaces, error } = transfer;
  const made = card(
    origin instanceof File ? labels.notAdded(origin.name) : labels.notStored,
    explain(error),
    button(labels.retry, () => images.store(src, origin, replaces)),
    upload(labels.chooseAnother, images, src, replaces),
    isProvisional(src)
      ? button(labels.remove, remove)
      : button(words().cancel, () => images.dismiss(src)),
  );
  made.role = "alert";
  return made;
}

export function progressCard({ origin, progress }: Transfer): HTMLElement {
  const labels = words().images;
  const label = origin instanceof File ? labels.uploading(origin.name) : labels.storing;
  const bar = element("progress", { "aria-label": label });
  // Once all has gone, the server still has to turn and reduce it.
  if (0 < progress && progress < 1) bar.value = progress;
  return element("span", { class: "image-card" }, element("small", {}, label), bar);
}
