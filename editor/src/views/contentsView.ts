import type { NodeViewRenderer } from "@tiptap/core";
import { words } from "../i18n/language";
import { isA } from "../schema/types";
import { button, element } from "./element";

export const contentsView: NodeViewRenderer = ({ editor, view }) => {
  const { contents, noHeadings } = words().nodes;
  const list = element("div");
  const dom = element("nav", { "data-type": "tableOfContents" }, element("b", {}, contents), list);
  const headings = () => view.state.doc.children.filter((block) => isA(block, "heading"));
  let shown: unknown[] | null = null;

  function goTo(rank: number) {
    const all = view.dom.querySelectorAll(":scope > [data-type=heading]");
    all[rank]?.scrollIntoView({ block: "start" });
  }

  function draw() {
    const current = headings();
    if (shown?.length === current.length && shown.every((each, i) => each === current[i])) return;
    shown = current;
    const top = current.reduce((level, heading) => Math.min(level, heading.attrs.level), 6);
    const entries = current.map((heading, rank) => {
      const entry = button(heading.textContent, () => goTo(rank));
      entry.style.setProperty("--depth", String(heading.attrs.level - top));
      return entry;
    });
    list.replaceChildren(...(entries.length > 0 ? entries : [noHeadings]));
  }

  draw();
  editor.on("transaction", draw);
  return {
    dom,
    stopEvent: (event) => event.target instanceof HTMLButtonElement,
    destroy: () => editor.off("transaction", draw),
  };
};
