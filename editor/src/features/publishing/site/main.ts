/**
 * The one script of a published site, which `frame.py` writes into each page. It runs the search.
 * It must import nothing that the application does, or the build would split it into several files.
 */

import { type IndexedPage, type Page, prepare, type Result, search } from "./matching";

const ROWS_AT_ONCE = 30;

const form = document.querySelector(".site-search") as HTMLFormElement;
const input = form.querySelector("input") as HTMLInputElement;
const status = form.querySelector("p") as HTMLElement;
const panel = form.querySelector(".site-results") as HTMLElement;
const list = form.querySelector("ol") as HTMLElement;
const words = form.dataset as Record<
  "index" | "searching" | "noResult" | "oneResult" | "results" | "searchFailed",
  string
>;

let index: Promise<Page[]> | undefined;
let results: Result[] = [];

/** Loads the index as a script, which a page that is opened as a file may do too. */
function loadIndex(): Promise<Page[]> {
  return new Promise((resolve, reject) => {
    const script = Object.assign(document.createElement("script"), { src: words.index });
    script.onload = () => {
      const { searchIndex } = self as { searchIndex?: IndexedPage[] };
      if (searchIndex) resolve(prepare(searchIndex));
      else reject(new Error("The search index is damaged."));
    };
    script.onerror = reject;
    document.head.append(script);
  });
}

function element(tag: string, ...content: (Node | string)[]): HTMLElement {
  const made = document.createElement(tag);
  made.append(...content);
  return made;
}

function row({ href, title, heading, excerpt }: Result): HTMLElement {
  const pieces = excerpt().map(({ text, isMatch }) => (isMatch ? element("mark", text) : text));
  const name = element("strong", heading ? `${title} › ${heading}` : title);
  const link = element("a", name, element("span", ...pieces));
  return element("li", Object.assign(link, { href, dir: "auto" }));
}

function countOf({ length }: Result[]): string {
  if (length === 0) return words.noResult;
  return length === 1 ? words.oneResult : words.results.replace("{count}", String(length));
}

const setOpen = (isOpen: boolean) => form.toggleAttribute("data-open", isOpen);

async function showResults(): Promise<void> {
  const query = input.value;
  if (!setOpen(query.trim() !== "")) return;
  if (!index) status.textContent = words.searching;
  index ??= loadIndex();
  try {
    const pages = await index;
    if (query !== input.value) return;
    results = search(pages, query);
    status.textContent = countOf(results);
    list.replaceChildren(...results.slice(0, ROWS_AT_ONCE).map(row));
    panel.scrollTop = 0;
  } catch (error) {
    console.warn("The search index was not loaded.", error);
    index = undefined;
    status.textContent = words.searchFailed;
  }
}

/** Adds the next results once the end of the list is near. */
function showMore(): void {
  if (panel.scrollTop + 2 * panel.clientHeight < panel.scrollHeight) return;
  const shown = list.children.length;
  list.append(...results.slice(shown, shown + ROWS_AT_ONCE).map(row));
}

function onKey(event: KeyboardEvent): void {
  if (event.key === "Escape") {
    input.focus();
    setOpen(false);
  } else if (event.key === "ArrowDown" || event.key === "ArrowUp") {
    event.preventDefault();
    const stops = [input, ...list.querySelectorAll("a")];
    const step = event.key === "ArrowDown" ? 1 : -1;
    stops[stops.indexOf(event.target as HTMLInputElement) + step]?.focus();
  }
}

async function openFirstResult(event: SubmitEvent): Promise<void> {
  event.preventDefault();
  await showResults();
  if (input.value.trim()) list.querySelector("a")?.click();
}

function closeIfOutside({ target }: Event): void {
  if (!form.contains(target as Node)) setOpen(false);
}

input.addEventListener("input", showResults);
input.addEventListener("focus", showResults);
form.addEventListener("keydown", onKey);
form.addEventListener("submit", openFirstResult);
panel.addEventListener("scroll", showMore);
list.addEventListener("click", () => setOpen(false));
document.addEventListener("focusin", closeIfOutside);
document.addEventListener("pointerdown", closeIfOutside);
form.hidden = false;

const pages = document.querySelector(".site-pages") as HTMLElement;

/** Scrolls a long list of pages to the present one, and leaves the text where it is. */
function showPresentPage(): void {
  const present = pages.querySelector<HTMLElement>("[aria-current]");
  if (present) pages.scrollTop = present.offsetTop - pages.clientHeight / 2;
}

pages.addEventListener("toggle", showPresentPage);
showPresentPage();
