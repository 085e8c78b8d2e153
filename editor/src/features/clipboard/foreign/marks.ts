/** Styles become marks where they mean one, and links lose their detours. */

import { all, made, moveChildren, styleOf, unwrap } from "./dom";

/** Sites that stand between a link and its page, with the parameter that holds the page. */
const DETOURS: [RegExp, string][] = [
  [/^(www\.)?google\.[a-z.]{2,6}\/url$/, "q"],
  [/\.safelinks\.protection\.outlook\.com\/$/, "url"],
];
const NO_COLOUR = /^(|transparent|initial|inherit|white|rgb\(255, 255, 255\)|rgba\(.*, 0\))$/;

function tagsFor(element: HTMLElement, isOffice: boolean): string[] {
  const { fontWeight, fontStyle, verticalAlign, backgroundColor } = element.style;
  const lines = /text-decoration(?:-line)?:([^;]*)/.exec(styleOf(element))?.[1] ?? "";
  const within = (selector: string) => element.closest(selector) !== null;
  const isBold = fontWeight.startsWith("bold") || Number(fontWeight) >= 600;
  // A browser writes the page's own background on whatever it copies.
  const isMarked = isOffice && element.matches("span") && !NO_COLOUR.test(backgroundColor);
  const tags = {
    strong: isBold,
    em: fontStyle === "italic",
    u: lines.includes("underline"),
    s: lines.includes("line-through") && !within("[aria-checked=true]"),
    sup: verticalAlign === "super",
    sub: verticalAlign === "sub",
    mark: isMarked,
  };
  return Object.entries(tags).flatMap(([tag, applies]) => (applies ? tag : []));
}

export function readStyles(root: ParentNode, isOffice: boolean): void {
  for (const bold of all(root, "b[style]")) {
    // Google Docs wraps a whole copy in a <b> that is not bold.
    if (/^(normal|400)$/.test(bold.style.fontWeight)) unwrap(bold);
  }
  for (const element of all(root, ":is(span, font, a, p, td)[style]:not(pre *)")) {
    if (element.querySelector("p, div, ul, ol, table")) continue;
    for (const tag of tagsFor(element, isOffice)) {
      element.append(moveChildren(element, made(element, tag)));
    }
  }
}

/** Removes the marks that a heading, a header cell or a link has by nature. */
export function dropImpliedMarks(root: ParentNode): void {
  const implied =
    ":is(h1, h2, h3, h4, h5, h6, th) :is(b, strong), a[href] u, u:has(> a:only-child)";
  for (const mark of all(root, implied)) unwrap(mark);
}

export function cleanLinks(root: ParentNode): void {
  for (const link of all(root, "a[href]")) {
    const href = link.getAttribute("href") as string;
    const isSign =
      link.closest("h1, h2, h3, h4, h5, h6") && /^[\s\u200b#¶§]*$/.test(link.textContent);
    if (isSign && !link.querySelector("img")) link.remove();
    else if (/^(#_|file:)/.test(href)) unwrap(link);
    else link.setAttribute("href", direct(href));
  }
}

function direct(href: string): string {
  if (!URL.canParse(href)) return href;
  const { host, pathname, searchParams } = new URL(href);
  const [, parameter] = DETOURS.find(([site]) => site.test(host + pathname)) ?? [];
  return (parameter && searchParams.get(parameter)) || href;
}
