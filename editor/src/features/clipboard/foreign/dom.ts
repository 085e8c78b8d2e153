/** Pasted HTML is worked on in a template, where nothing loads and nothing runs. */

export function inert(html: string): DocumentFragment {
  const template = document.createElement("template");
  template.innerHTML = html;
  return template.content;
}

export function htmlOf(fragment: DocumentFragment): string {
  const holder = fragment.ownerDocument.createElement("div");
  holder.append(fragment);
  return holder.innerHTML;
}

export const all = (root: ParentNode, selector: string) => [
  ...root.querySelectorAll<HTMLElement>(selector),
];

/** Makes a new element of the same inert document as `beside`. */
export const made = (beside: Node, tag: string): HTMLElement =>
  (beside.ownerDocument as Document).createElement(tag);

/** Makes an element that the editor reads as this type of node. */
export function typed(beside: Node, tag: string, type: string, attrs: object = {}): HTMLElement {
  const element = made(beside, tag);
  Object.assign(element.dataset, { type, attrs: JSON.stringify(attrs) });
  return element;
}

export function moveChildren<T extends Element>(from: Node, to: T): T {
  while (from.firstChild) to.append(from.firstChild);
  return to;
}

export const retag = (element: Element, tag: string) =>
  element.replaceWith(moveChildren(element, made(element, tag)));

export function unwrap(element: Element): void {
  while (element.firstChild) element.before(element.firstChild);
  element.remove();
}

/**
 * Gives an element's style as it was written. Browsers drop the properties that they do not know,
 * such as Word's, from `element.style`.
 */
export const styleOf = (element: Element) => element.getAttribute("style") ?? "";

export const isBlank = (node: Node) =>
  !node.textContent?.trim() &&
  !(node instanceof Element && (node.matches(SHOWN) || node.querySelector(SHOWN)));

const SHOWN = "img, hr, table, [data-type]";

/** Gives the next element, if no text comes before it. */
export function following(element: Element): HTMLElement | null {
  for (let next = element.nextSibling; next; next = next.nextSibling) {
    if (next instanceof HTMLElement) return next;
    if (next instanceof Text && next.data.trim()) break;
  }
  return null;
}
