/** Commands that make diagrams and formulas. */

import type { Node } from "@tiptap/pm/model";
import { type Command, NodeSelection, TextSelection, type Transaction } from "@tiptap/pm/state";
import { nodeType } from "../schema/types";

/** Puts a block above a blank line, else under the block at the cursor. Returns where. */
function place(tr: Transaction, block: Node): number {
  const { $to } = tr.selection;
  const beside = () => ($to.parent.content.size === 0 ? $to.before() : $to.after());
  const pos = $to.parent.isTextblock ? beside() : $to.pos;
  tr.insert(pos, block);
  return pos;
}

const isInProse = ({ selection: { $to } }: Transaction) =>
  $to.parent.isTextblock || $to.parent.type.contentMatch.defaultType?.isTextblock;

/** An example is the quickest lesson in the syntax. */
const EXAMPLE = "flowchart LR\n  A --> B";

export const insertDiagram: Command = ({ tr, schema }, dispatch) => {
  if (!dispatch || !isInProse(tr)) return !!isInProse(tr);
  const code = nodeType(schema, "codeBlock").create({ language: "mermaid" }, schema.text(EXAMPLE));
  const end = place(tr, code) + code.nodeSize - 1;
  dispatch(tr.setSelection(TextSelection.create(tr.doc, end)).scrollIntoView());
  return true;
};

/** Within a line, the selected words become the formula. An empty one opens its source. */
export const insertFormula =
  (name: "blockMath" | "inlineMath"): Command =>
  ({ tr, schema, selection }, dispatch, view) => {
    const type = nodeType(schema, name);
    const { $from, $to, from, to } = selection;
    const fits = type.isBlock
      ? isInProse(tr)
      : $from.sameParent($to) && $from.parent.type.contentMatch.matchType(type);
    if (!dispatch || !fits) return !!fits;
    let pos = from;
    if (type.isBlock) pos = place(tr, type.create());
    else tr.replaceWith(from, to, type.create({ latex: tr.doc.textBetween(from, to) }));
    view?.focus();
    dispatch(tr.setSelection(NodeSelection.create(tr.doc, pos)).scrollIntoView());
    return true;
  };
