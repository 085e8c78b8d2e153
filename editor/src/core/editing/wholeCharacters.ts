import { Plugin } from "@tiptap/pm/state";
import { localChange } from "../collaboration/localChange";

const FIRST_HALF = /[\ud800-\udbff]/;
const SECOND_HALF = /[\udc00-\udfff]/;

/**
 * Gives both halves of an emoji the marks of the first.
 *
 * The server refuses an update that cuts such a character in two. The binding takes care of that
 * when it inserts and deletes, but it formats wherever the marks change.
 */
export const wholeCharacters = () =>
  new Plugin({
    appendTransaction(transactions, before, after) {
      const change = localChange(transactions, before, after);
      if (!change) return null;
      const { doc, tr } = after;
      const stop = Math.min(change.to + 1, doc.content.size);
      doc.nodesBetween(change.from, stop, (node, pos) => {
        if (!SECOND_HALF.test(node.text?.[0] ?? "")) return;
        const first = doc.resolve(pos).nodeBefore;
        if (!first || !FIRST_HALF.test(first.text?.at(-1) ?? "")) return;
        tr.replaceWith(pos, pos + 1, node.cut(0, 1).mark(first.marks));
      });
      return tr.docChanged ? tr : null;
    },
  });
