import type { Node } from "@tiptap/pm/model";
import { Plugin } from "@tiptap/pm/state";
import { Decoration, DecorationSet } from "@tiptap/pm/view";
import { isA } from "../schema/types";

function findFigures(doc: Node): DecorationSet {
  const found: Decoration[] = [];
  doc.forEach((block, pos) => {
    if (!isA(block, "paragraph") || block.childCount !== 1 || !isA(block.firstChild, "image"))
      return;
    found.push(Decoration.node(pos, pos + block.nodeSize, { class: "is-figure" }));
  });
  return DecorationSet.create(doc, found);
}

/** An image alone in its paragraph is a figure: centred, with its title as a caption. */
export const figures = () =>
  new Plugin<DecorationSet>({
    state: {
      init: (_config, { doc }) => findFigures(doc),
      apply: (tr, known) => (tr.docChanged ? findFigures(tr.doc) : known),
    },
    props: {
      decorations(state) {
        return this.getState(state);
      },
    },
  });
