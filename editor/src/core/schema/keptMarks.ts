/**
 * The binding stores marks on text only. So any other inline node keeps its marks as JSON in
 * one attribute, and carries no ProseMirror marks of its own.
 */

import { Mark, type Node } from "@tiptap/pm/model";
import { declaration, type MarkName, setAttributes } from "../../sync/declaration";
import type { Markup } from "./htmlForm";
import { markHtml } from "./markForms";
import { isAnchor } from "./types";

export const KEPT_MARKS = "marks";

export const keepsMarks = (node: Node): boolean => node.isInline && !node.isText;

/** Gives the marks of any inline node, wherever they are stored. */
export function marksOf(node: Node): readonly Mark[] {
  const kept: string | null | undefined = node.attrs[KEPT_MARKS];
  if (!kept) return node.marks;
  try {
    const marks = (JSON.parse(kept) as unknown[]).map(node.type.schema.markFromJSON);
    return node.marks.reduce((set, mark) => mark.addToSet(set), Mark.setFrom(marks));
  } catch (error) {
    // The attribute stays as it is; a faulty one must not keep the page from showing.
    console.warn(`A ${node.type.name} has unreadable marks.`, error);
    return node.marks;
  }
}

/** Gives the value of the attribute, as the server would write it. */
export function marksToAttribute(marks: readonly Mark[]): string | null {
  // Only text holds a comment's anchor.
  const described = marks
    .filter((mark) => !isAnchor(mark))
    .map(({ type, attrs }) => {
      const set = setAttributes(declaration.marks[type.name as MarkName], attrs);
      return Object.keys(set).length > 0 ? { type: type.name, attrs: set } : { type: type.name };
    });
  return described.length > 0 ? JSON.stringify(described) : null;
}

/** Gives `content` inside the elements of the node's marks. */
export function wrapInMarks<T extends Markup | HTMLElement>(node: Node, content: T): T | Markup {
  return marksOf(node).reduceRight<T | Markup>((inner, mark) => {
    const [tag, attributes] = markHtml(mark);
    return [tag, attributes, inner as Markup];
  }, content);
}
