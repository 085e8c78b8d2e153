import type { NodeViewRenderer } from "@tiptap/core";
import { Selection } from "@tiptap/pm/state";
import type { AppliedTemplate } from "../../api/templates";
import type { Store } from "../../state/store";
import { headingsOf, type Section, sectionsOf } from "../headings/sections";
import { words } from "../words";
import { button, element } from "./element";
import { printedWords } from "./printedWords";

/** The sections that the export would list, with the same numbers. */
export const contentsView =
  (look: Store<AppliedTemplate | null>): NodeViewRenderer =>
  ({ editor, view }) => {
    const dom = element("nav", { "data-type": "tableOfContents" });
    let read: Section[] | undefined;
    let shown = "";

    function goTo(index: number) {
      const { tr, doc } = view.state;
      const [, pos = 0] = headingsOf(doc)[index] ?? [];
      view.dispatch(tr.setSelection(Selection.near(doc.resolve(pos))));
      view.focus();
      (view.nodeDOM(pos) as Element).scrollIntoView({ block: "start" });
    }

    function entry({ text, number, rank, index }: Section): HTMLElement {
      const made = button(text, () => goTo(index));
      if (number) made.prepend(element("span", {}, number), " ");
      made.style.setProperty("--depth", String(rank));
      return made;
    }

    function draw() {
      if (read === sectionsOf(view.state)) return;
      read = sectionsOf(view.state);
      const depth = Number(look.get()?.parameters["contents.depth"] ?? 3);
      const listed = read.filter(({ rank, text }) => rank < depth && text.trim());
      const title = printedWords(look.get()).contents;
      const wanted = JSON.stringify([title, listed]);
      if (wanted === shown) return;
      shown = wanted;
      dom.ariaLabel = title;
      const entries = listed.length > 0 ? listed.map(entry) : [words().nodes.noHeadings];
      dom.replaceChildren(element("b", {}, title), element("div", {}, ...entries));
    }

    draw();
    editor.on("transaction", draw);
    return {
      dom,
      stopEvent: ({ target }) => target instanceof Element && target.closest("button") !== null,
      ignoreMutation: ({ type }) => type !== "selection",
      destroy: () => editor.off("transaction", draw),
    };
  };
