// @vitest-environment jsdom
import { act, createElement } from "react";
import { createRoot } from "react-dom/client";
import { expect, test } from "vitest";
import type { ExcerptNode } from "../../../src/api/schema";
import { Excerpt } from "../../../src/features/review/Excerpt";

Object.assign(globalThis, { IS_REACT_ACT_ENVIRONMENT: true });

function drawn(...nodes: ExcerptNode[]): HTMLElement {
  const page = document.createElement("div");
  act(() => createRoot(page).render(createElement(Excerpt, { nodes })));
  return page;
}

const expand = (page: HTMLElement) => act(() => page.querySelector("button")?.click());
const added = (...content: ExcerptNode[]): ExcerptNode => ({
  type: "paragraph",
  op: "added",
  content,
});
const link = (attrs: Record<string, string>): ExcerptNode => ({
  type: "text",
  text: "Map",
  marks: [{ type: "link", attrs }],
});

test("the blocks past the first hundred are counted, and show on a click", () => {
  const lines = Array.from({ length: 250 }, (_, n) => added({ type: "text", text: `Line ${n}` }));
  const page = drawn(...lines);
  expect(page.querySelectorAll("ins")).toHaveLength(100);
  expect(page.querySelector("button")?.textContent).toContain("150");
  expand(page);
  expect(page.querySelectorAll("ins")).toHaveLength(250);
});

test("a long address says that it is cut, and shows whole on a click", () => {
  const src = `https://example.org/${"a".repeat(300)}?end`;
  const page = drawn(added({ type: "image", attrs: { src } }));
  expect(page.textContent).toContain("a…");
  expand(page);
  expect(page.textContent).toContain(src);
});

test.each<ExcerptNode>([
  added(link({ href: "/d/Seen" })),
  added(link({ href: "#Seen" })),
  added(link({ href: "/a", title: "Seen" }), link({ href: "/a" })),
  added({ type: "image", attrs: { src: "a.png", title: "Seen" } }),
  added({ type: "emptyLink", attrs: { href: "/a", title: "Seen" } }),
  { type: "linkDefinition", op: "added", attrs: { label: "a", href: "/a", title: "Seen" } },
  { type: "codeBlock", op: "added", attrs: { language: "py", meta: "Seen" } },
  { type: "restyling", before: [], after: [{ type: "link", attrs: { title: "Seen" } }] },
])("an address or a title that changes is written out: %j", (node) => {
  expect(drawn(node).textContent).toContain("Seen");
});
