// @vitest-environment jsdom
import { expect, test } from "vitest";

import { htmlOf, inert } from "../../../src/features/clipboard/foreign/dom";
import { isFromOffice, tidy } from "../../../src/features/clipboard/foreign/tidy";

function tidied(html: string, isOffice = false): DocumentFragment {
  const root = inert(html);
  tidy(root, isOffice);
  return root;
}

const textsOf = (root: DocumentFragment, selector: string) =>
  [...root.querySelectorAll(selector)].map((element) => element.textContent);

test("what the reader could not see is not pasted", () => {
  const html =
    '<p>Seen<span style="display: none">secret</span><span hidden>too</span><button>Copy</button></p>';
  expect(htmlOf(tidied(html))).toBe("<p>Seen</p>");
});

test("a style becomes a mark, and no style is left", () => {
  const root = tidied('<p><span style="font-weight: 700; color: red">Bold</span> plain</p>', true);
  expect(textsOf(root, "strong, b")).toEqual(["Bold"]);
  expect(textsOf(root, "[style]")).toEqual([]);
});

test("Word's numbered paragraphs become a list, without their typed numbers", () => {
  const item = (number: number, text: string) =>
    `<p style="mso-list:l0 level1 lfo1"><span style="mso-list:Ignore">${number}.</span>${text}</p>`;
  expect(textsOf(tidied(item(1, "One") + item(2, "Two"), true), "ol > li")).toEqual(["One", "Two"]);
});

test("a word processor is known by its marks in the HTML", () => {
  expect(isFromOffice('<b id="docs-internal-guid-1">Text</b>')).toBe(true);
  expect(isFromOffice("<p>An office memo</p>")).toBe(false);
});
