import type { Node } from "@tiptap/pm/model";
import { Plugin, Selection, type Transaction } from "@tiptap/pm/state";
import { ReplaceAroundStep, ReplaceStep } from "@tiptap/pm/transform";
import { comesFromCrdt } from "../collaboration/localChange";

/** Gives a node equal to this one, that shares no object with it. */
export function freshCopy(node: Node): Node {
  if (node.isText) return node.type.schema.text(node.text as string, node.marks);
  return node.type.create(node.attrs, node.children.map(freshCopy), node.marks);
}

function insertsNodes(tr: Transaction): boolean {
  return tr.steps.some((step) => {
    const replaces = step instanceof ReplaceStep || step instanceof ReplaceAroundStep;
    return replaces && step.slice.content.content.some((node) => !node.isText);
  });
}

/**
 * Lets no node object stand twice in the document, as a copy of a block or of some cells would have
 * it. The binding knows a node by its object, and would rewrite such twins at each redrawing.
 */
export const distinctNodes = () =>
  new Plugin({
    appendTransaction(transactions, _before, { doc, selection, storedMarks, tr }) {
      if (transactions.some(comesFromCrdt) || !transactions.some(insertsNodes)) return null;
      const seen = new Set<Node>();
      doc.descendants((node, pos) => {
        if (node.isText) return false;
        const isTwin = seen.has(node);
        if (isTwin) tr.replaceWith(pos, pos + node.nodeSize, freshCopy(node));
        seen.add(node);
        return !isTwin;
      });
      if (!tr.docChanged) return null;
      tr.setSelection(Selection.fromJSON(tr.doc, selection.toJSON()));
      return tr.setStoredMarks(storedMarks);
    },
  });
