import type { Node } from "@tiptap/pm/model";
import { Plugin } from "@tiptap/pm/state";
import { Decoration, DecorationSet } from "@tiptap/pm/view";
import { typedIn } from "../collaboration/localChange";
import { finder } from "../schema/finder";
import { isA } from "../schema/types";

/**
 * Says whether this is a figure. An image alone in its paragraph is centred, with its title as a
 * caption.
 */
export const isFigure = (node: Node) =>
  isA(node, "paragraph") && node.childCount === 1 && isA(node.firstChild, "image");

const figuresIn = finder(isFigure, (node) => !node.isTextblock);

const decorate = (doc: Node) =>
  DecorationSet.create(
    doc,
    figuresIn(doc).map(([node, pos]) =>
      Decoration.node(pos, pos + node.nodeSize, { class: "is-figure" }),
    ),
  );

export const figures = () =>
  new Plugin<DecorationSet>({
    state: {
      init: (_config, { doc }) => decorate(doc),
      apply(tr, known) {
        if (!tr.docChanged) return known;
        const isProse = typedIn(tr)?.children.every((child) => !isA(child, "image"));
        return isProse ? known.map(tr.mapping, tr.doc) : decorate(tr.doc);
      },
    },
    props: {
      decorations(state) {
        return this.getState(state);
      },
    },
  });
