import type { EditorView } from "@tiptap/pm/view";

/** Gives the element that scrolls the page. */
export const scrollerOf = (view: EditorView) => view.dom.closest(".scroller") as HTMLElement;
