import type { NodeViewRenderer } from "@tiptap/core";
import { isA } from "../schema/types";
import { element } from "./element";
import { markedElement } from "./markedElement";
import { noteKey } from "./placeInDocument";

/** A reference shows its note under the pointer, and goes to it on a click. */
export const footnoteReferenceView: NodeViewRenderer = ({ node, view }) => {
  const reference = element("sup", { "data-type": "footnoteReference" });

  function findNote(): HTMLElement | undefined {
    let note: HTMLElement | undefined;
    view.state.doc.descendants((each, pos) => {
      if (isA(each, "footnoteDefinition") && noteKey(each) === noteKey(node)) {
        note ??= view.nodeDOM(pos) as HTMLElement;
      }
      return !each.isTextblock;
    });
    return note;
  }

  reference.addEventListener("pointerenter", () => {
    reference.title = findNote()?.textContent ?? "";
  });
  reference.addEventListener("click", () => findNote()?.scrollIntoView({ block: "center" }));
  return { dom: markedElement(node, reference) };
};
