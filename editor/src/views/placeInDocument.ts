/** What a node shows because of where it stands: figures, and the numbers of footnotes. */

import type { Node } from "@tiptap/pm/model";
import { Plugin } from "@tiptap/pm/state";
import { Decoration, DecorationSet } from "@tiptap/pm/view";
import { isA } from "../schema/types";

export const noteKey = (note: Node): string => note.attrs.label.toLowerCase();

/** An image alone in its paragraph is centred, with its title as a caption. */
const isFigure = (node: Node) =>
  isA(node, "paragraph") && node.childCount === 1 && isA(node.firstChild, "image");

const notableByBlock = new WeakMap<Node, [Node, number][]>();

/** The figures and notes of a top-level block, by offset. Only a changed block is read again. */
function notable(block: Node): [Node, number][] {
  const known = notableByBlock.get(block);
  if (known) return known;
  const found: [Node, number][] = [];
  const visit = (node: Node, offset: number) => {
    if (isFigure(node) || isA(node, "footnoteReference", "footnoteDefinition")) {
      found.push([node, offset]);
    }
  };
  visit(block, 0);
  block.descendants((node, pos) => visit(node, pos + 1));
  notableByBlock.set(block, found);
  return found;
}

function decorate(doc: Node): DecorationSet {
  const all: [Node, number][] = [];
  doc.forEach((block, start) => {
    for (const [node, offset] of notable(block)) all.push([node, start + offset]);
  });
  const numbers = new Map<string, number>();
  for (const [node] of all) {
    if (!isA(node, "footnoteReference") || numbers.has(noteKey(node))) continue;
    numbers.set(noteKey(node), numbers.size + 1);
  }
  const decorations = all.flatMap(([node, pos]) => {
    const decoration = (attrs: Record<string, string>) =>
      Decoration.node(pos, pos + node.nodeSize, attrs);
    if (isFigure(node)) return decoration({ class: "is-figure" });
    const number = numbers.get(noteKey(node));
    return number ? decoration({ style: `--note-number: "${number}"` }) : [];
  });
  return DecorationSet.create(doc, decorations);
}

export const placeInDocument = () =>
  new Plugin<DecorationSet>({
    state: {
      init: (_config, { doc }) => decorate(doc),
      apply: (tr, known) => (tr.docChanged ? decorate(tr.doc) : known),
    },
    props: {
      decorations(state) {
        return this.getState(state);
      },
    },
  });
