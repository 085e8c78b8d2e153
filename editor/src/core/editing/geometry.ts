/** Where things are on the screen. */

import type { EditorView } from "@tiptap/pm/view";

/** Gives the element that scrolls the page. */
export const scrollerOf = (view: EditorView) => view.dom.closest(".scroller") as HTMLElement;

/** Gives the place on the screen of the node that starts at this position. */
export const boxOf = (view: EditorView, pos: number) =>
  (view.nodeDOM(pos) as Element).getBoundingClientRect();
