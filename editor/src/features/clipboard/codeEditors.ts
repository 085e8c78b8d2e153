/** Code editors copy plain text with HTML that only adds its colours. */

import { all, inert } from "./foreign/dom";

/** Says whether the HTML has nothing but the lines and styles of a code editor. */
export function isColouredText(html: string): boolean {
  const elements = all(inert(html), ":not(meta, style, title)");
  // A web page's code has classes, and stays code.
  const isBare = (each: Element) =>
    each.matches(":is(div, span, pre, font, br):not([class], [data-type])");
  const isMonospaced = (each: Element) =>
    each.matches("pre") ||
    /monospace|white-space: *pre *(;|$)/.test(each.getAttribute("style") ?? "");
  return elements.every(isBare) && elements.some(isMonospaced);
}

/** Gives the language that VS Code names, unless it is prose. A `#` in Python is no heading. */
export function programmingLanguage(data: DataTransfer): string | undefined {
  const language = /"mode": *"([\w+#-]+)"/.exec(data.getData("vscode-editor-data"))?.[1];
  return language === "markdown" || language === "plaintext" ? undefined : language;
}
