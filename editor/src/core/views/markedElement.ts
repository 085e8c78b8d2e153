import { DOMSerializer, type Node } from "@tiptap/pm/model";
import { marksOf, wrapInMarks } from "../schema/keptMarks";

/** Gives `content` inside the elements of the marks that its node keeps. */
export function markedElement(node: Node, content: HTMLElement): HTMLElement {
  if (marksOf(node).length === 0) return content;
  return DOMSerializer.renderSpec(document, wrapInMarks(node, content)).dom as HTMLElement;
}
