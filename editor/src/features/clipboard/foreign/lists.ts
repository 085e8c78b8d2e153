/**
 * Each program nests lists in its own way: Word has only paragraphs with a level, and the others
 * put a list straight inside a list, or cut one in pieces. All are read as items, and built again.
 */

import { all, following, made, moveChildren, styleOf } from "./dom";

interface Item {
  element: HTMLElement;
  level: number;
  tag: string;
  /** Its number, where the source states it. */
  number?: number;
}

const WORD_LEVEL = /mso-list:\s*l\d+\s+level(\d+)/i;
/** "1.", "a)", "(iv)" and "2.1" number an item. Word's "o" is a bullet. */
const NUMBER = /\d|^\(?[a-z]{1,5}[.)]$/i;

const isList = (element: Element) => element.matches("ul, ol");
const isWordItem = (element: Element) => element.matches("p") && WORD_LEVEL.test(styleOf(element));
const holdsItems = (element: Element) => isList(element) || isWordItem(element);

export function rebuildLists(root: DocumentFragment): void {
  // Word for the web wraps each item, as a list of its own.
  for (const wrapper of all(root, ".ListContainerWrapper"))
    wrapper.replaceWith(...wrapper.children);
  for (const item of all(root, "li")) readCheckbox(item);
  const taken = new Set<Element>();
  for (const first of all(root, ":is(ul, ol):not(ul > *, ol > *), p[style]")) {
    if (taken.has(first) || !holdsItems(first)) continue;
    const run: HTMLElement[] = [];
    for (let next: HTMLElement | null = first; next && holdsItems(next); next = following(next)) {
      run.push(next);
      taken.add(next);
    }
    const items = run.flatMap((each) => (isList(each) ? itemsOf(each, 1) : [wordItem(each)]));
    first.before(...nested(items));
    for (const each of run) each.remove();
  }
  for (const heading of all(root, ":is(h1, h2, h3, h4, h5, h6)")) markerOf(heading)?.remove();
}

const markerOf = (block: Element) =>
  all(block, "span[style]").find((span) => /mso-list:\s*ignore/i.test(styleOf(span)));

function wordItem(paragraph: HTMLElement): Item {
  const marker = markerOf(paragraph);
  const sign = marker?.textContent.trim() ?? "";
  marker?.remove();
  const element = made(paragraph, "li");
  element.append(moveChildren(paragraph, made(paragraph, "p")));
  const digits = /(\d+)\D*$/.exec(sign)?.[1];
  return {
    element,
    level: Number(WORD_LEVEL.exec(styleOf(paragraph))?.[1]),
    tag: NUMBER.test(sign) ? "ol" : "ul",
    number: digits === undefined ? undefined : Number(digits),
  };
}

function itemsOf(list: HTMLElement, depth: number): Item[] {
  let number = list instanceof HTMLOListElement ? list.start : undefined;
  return [...list.childNodes].flatMap((child) => {
    if (child instanceof HTMLElement && isList(child)) return itemsOf(child, depth + 1);
    if (!(child instanceof Element) && !(child instanceof Text && child.data.trim())) return [];
    const element = child instanceof HTMLLIElement ? child : made(list, "li");
    if (element !== child) element.append(child);
    const level = Number(element.dataset.ariaLevel ?? element.ariaLevel) || depth;
    const item = { element, level, tag: list.localName, number };
    number = undefined;
    return item;
  });
}

function nested(items: Item[]): HTMLElement[] {
  const roots: HTMLElement[] = [];
  const open: { list: HTMLElement; level: number; next: number }[] = [];
  for (const { element, level, tag, number } of items) {
    while ((open.at(-1)?.level ?? -1) > level) open.pop();
    const last = open.at(-1);
    const carriesOn = last?.list.localName === tag && (number ?? last.next) === last.next;
    if (last?.level === level && !carriesOn) open.pop();
    let current = open.at(-1);
    if (current?.level !== level) {
      const list = made(element, tag);
      if (number !== undefined) list.setAttribute("start", String(number));
      if (current) current.list.lastElementChild?.append(list);
      else roots.push(list);
      current = { list, level, next: number ?? 1 };
      open.push(current);
    }
    current.list.append(element);
    current.next++;
  }
  return roots;
}

function readCheckbox(item: HTMLElement): void {
  const box = item.querySelector(
    ":scope > [type=checkbox], :scope > :is(p, label) > [type=checkbox]",
  );
  if (!box && item.role !== "checkbox") return;
  const checked = box ? box.hasAttribute("checked") : item.ariaChecked === "true";
  // Google Docs draws the box as a picture.
  if (!box) item.querySelector(":scope > img")?.remove();
  Object.assign(item.dataset, { type: "taskItem", attrs: JSON.stringify({ checked }) });
}

export function markTaskLists(root: DocumentFragment): void {
  for (const list of all(root, "ul:has(> li):not(:has(> :not([data-type=taskItem])))")) {
    list.dataset.type = "taskList";
  }
}
