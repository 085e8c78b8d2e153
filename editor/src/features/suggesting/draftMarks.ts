/**
 * A person's own suggestions, which are in their page: what they add is marked, what they remove is
 * drawn.
 */

import type { Node } from "@tiptap/pm/model";
import { Decoration, DecorationSet } from "@tiptap/pm/view";
import type { Difference } from "../review/differences";
import { inLine } from "../review/placement";
import { drawingKey, proposedNode, proposedWords, type Surroundings } from "../review/proposedNode";
import { blocksOf } from "../review/tokens";

const ADDED = { class: "proposed-addition" };

function removal(
  doc: Node,
  { newStart, removed, added }: Difference,
  side: number,
  around: Surroundings,
) {
  const { parent } = doc.resolve(newStart);
  const spec = { side: added.length > 0 ? -1 : side, marks: [] };
  const blocks = parent.inlineContent ? null : blocksOf(removed, parent);
  if (blocks) {
    return blocks.map((block) =>
      Decoration.widget(newStart, () => proposedNode(block, around, "removal"), {
        ...spec,
        key: `removed ${drawingKey([block], around)}`,
      }),
    );
  }
  const nodes = inLine(removed);
  const key = `removed ${spec.side} ${drawingKey(nodes, around)}`;
  const draw = () => proposedWords(nodes, around, "removal");
  return nodes.length > 0 ? [Decoration.widget(newStart, draw, { ...spec, key })] : [];
}

function addition({ newStart, newStop, added, restyled }: Difference): Decoration[] {
  const marks = [Decoration.inline(newStart, newStop, ADDED, { inclusiveEnd: !restyled })];
  added.forEach(({ kind, node }, at) => {
    const pos = newStart + at;
    if (node.isBlock && kind !== "end") {
      marks.push(Decoration.node(pos, pos + node.nodeSize, { class: "proposed-block" }));
    } else if (node.isTextblock && at < node.nodeSize - 1 && added[at + 1]?.kind === "start") {
      marks.push(Decoration.node(pos + 1 - node.nodeSize, pos + 1, { class: "proposed-split" }));
    }
  });
  return marks;
}

/**
 * Marks what a draft adds and removes. `backedTo` is where Backspace has just left the cursor,
 * which stands before what it struck.
 */
export function draftMarks(
  doc: Node,
  found: Difference[],
  backedTo: number | null,
  around: Surroundings,
) {
  const marks = found.flatMap((each) => [
    ...(each.restyled ? [] : removal(doc, each, each.newStart === backedTo ? 1 : -1, around)),
    ...addition(each),
  ]);
  return DecorationSet.create(doc, marks);
}
