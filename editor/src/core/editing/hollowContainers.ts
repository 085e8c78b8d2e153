/**
 * Containers may be empty, so that any merge is valid. But nobody can type in an empty one:
 * a local change never leaves one behind, and a click fills one that a merge left.
 */

import type { Node, NodeType } from "@tiptap/pm/model";
import { Plugin, Selection, type Transaction } from "@tiptap/pm/state";
import { localChange } from "../collaboration/localChange";
import { isA } from "../schema/types";

const isHollow = (node: Node) => node.childCount === 0 && !node.isLeaf && !node.isTextblock;

/** Gives a node of this type with just enough inside to hold a cursor. */
function filled(type: NodeType): Node {
  const inner = type.isTextblock ? null : type.contentMatch.defaultType;
  return type.create(null, inner && filled(inner));
}

function fill(tr: Transaction, inside: number, takeCursor: boolean): Transaction {
  tr.insert(inside, filled(tr.doc.resolve(inside).parent.type).content);
  return takeCursor ? tr.setSelection(Selection.near(tr.doc.resolve(inside))) : tr;
}

/** Removes a hollow list, table or row, with the table that it was the last row of. */
function remove(tr: Transaction, inside: number): void {
  const $inside = tr.doc.resolve(inside);
  const isLastRow = isA($inside.parent, "tableRow") && $inside.node(-1).childCount === 1;
  const depth = $inside.depth - (isLastRow ? 1 : 0);
  tr.delete($inside.before(depth), $inside.after(depth));
}

/** A row whose cells all belong to the rows above has none of its own, and must stay. */
function isSpannedRow(row: Node, table: Node | null, index: number): boolean {
  const above = isA(row, "tableRow") ? (table?.children.slice(0, index) ?? []) : [];
  return above.some((each, top) => each.children.some((cell) => top + cell.attrs.rowspan > index));
}

export const hollowContainers = () =>
  new Plugin({
    appendTransaction(transactions, before, after) {
      const change = localChange(transactions, before, after);
      if (!change) return null;
      const cursor = transactions.reduce((pos, tr) => tr.mapping.map(pos), before.selection.from);
      const { tr } = after;
      // Removing a list can hollow the item around it, so look again until all is whole.
      for (let steps = -1; steps < tr.steps.length; ) {
        steps = tr.steps.length;
        const hollows: [Node, number][] = [];
        const from = tr.mapping.map(change.from, -1);
        const to = tr.mapping.map(change.to);
        tr.doc.nodesBetween(from, to, (node, pos, parent, index) => {
          if (isHollow(node) && !isSpannedRow(node, parent, index)) hollows.push([node, pos + 1]);
          return !node.isTextblock;
        });
        for (const [node, inside] of hollows.reverse()) {
          if (!node.type.contentMatch.defaultType?.isTextblock) remove(tr, inside);
          else fill(tr, inside, inside === tr.mapping.map(cursor, -1));
        }
      }
      return tr.docChanged ? tr : null;
    },
    props: {
      handleDOMEvents: {
        mousedown(view, event) {
          if (!view.editable || !(event.target instanceof HTMLElement)) return false;
          const inside = view.posAtDOM(event.target, 0);
          if (inside < 0 || !isHollow(view.state.doc.resolve(inside).parent)) return false;
          event.preventDefault();
          view.dispatch(fill(view.state.tr, inside, true));
          view.focus();
          return true;
        },
      },
    },
  });
