/** The blocks that the server read in pasted Markdown, shaped to join the text around them. */

import { Fragment, type Node, type ResolvedPos, Slice } from "@tiptap/pm/model";
import { LISTS } from "../../core/editing/lists";
import { isA, nodeType } from "../../core/schema/types";
import { dialectOf, plainSlice } from "./plainText";

export function markdownSlice(text: string, read: readonly Node[], $at: ResolvedPos): Slice {
  const [only] = read;
  // "1. Budget" or "# of seats" within a sentence is part of that sentence.
  const isPhrase = $at.parentOffset > 0 && $at.parent.inlineContent && !text.includes("\n");
  if (read.every(isUnformatted) || (isPhrase && !isA(only, "paragraph"))) {
    return plainSlice(text, $at);
  }
  const lined = dialectOf(text) === "notes" ? read.map(withLinesKept) : read;
  const blocks = Fragment.from(withEdgeSpaces(lined, text));
  const inItem = $at.depth > 1 && isA($at.node(-1), "listItem", "taskItem");
  const { openStart, openEnd } = Slice.maxOpen(blocks, false);
  // Paragraphs run on with the text at the cursor, and a list with the list there.
  const opening = (edge: Node | null, deepest: number) =>
    isA(edge, "paragraph") || (inItem && isA(edge, ...LISTS)) ? deepest : 0;
  return new Slice(
    blocks,
    opening(blocks.firstChild, openStart),
    opening(blocks.lastChild, openEnd),
  );
}

const isUnformatted = (block: Node) =>
  isA(block, "paragraph") &&
  block.children.every((child) => isA(child, "text", "softBreak") && child.marks.length === 0);

function withLinesKept(node: Node): Node {
  if (isA(node, "softBreak")) return nodeType(node.type.schema, "hardBreak").create();
  return node.isLeaf ? node : node.copy(Fragment.from(node.children.map(withLinesKept)));
}

/** Markdown drops the spaces around a paragraph, which keep pasted words apart from the others. */
function withEdgeSpaces(blocks: readonly Node[], text: string): Node[] {
  const before = /^[ \t]*/.exec(text)?.[0];
  const after = /(?<![ \t])[ \t]*$/.exec(text)?.[0];
  return blocks.map((block, index) => {
    if (!isA(block, "paragraph")) return block;
    const space = (spaces: string | undefined, atEdge: boolean) =>
      Fragment.from(spaces && atEdge ? block.type.schema.text(spaces) : null);
    const end = space(after, index === blocks.length - 1);
    return block.copy(
      space(before, index === 0)
        .append(block.content)
        .append(end),
    );
  });
}
