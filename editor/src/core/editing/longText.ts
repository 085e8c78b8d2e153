/** In a long text, the style sheet has the browser lay out only the blocks near the screen. */

import { Plugin } from "@tiptap/pm/state";
import { Decoration, DecorationSet } from "@tiptap/pm/view";
import { bodyStart } from "../schema/types";

const MOST_BLOCKS = 120;

export const longText = () =>
  new Plugin({
    props: {
      attributes: ({ doc }) => ({ class: doc.childCount > MOST_BLOCKS ? "long" : "" }),
      // Keys misplace the cursor in a block that is not laid out, so those in their reach are.
      decorations({ doc, selection: { $head } }) {
        if (doc.childCount <= MOST_BLOCKS) return null;
        const [start, end] = $head.depth
          ? [$head.before(1), $head.after(1)]
          : [$head.pos, $head.pos];
        const index = $head.index(0);
        const starts = new Set([
          bodyStart(doc),
          start - (doc.maybeChild(index - 1)?.nodeSize ?? 0),
          start,
          end,
          doc.content.size - (doc.lastChild?.nodeSize ?? 0),
        ]);
        const reached = [...starts].flatMap((pos) => {
          const block = doc.nodeAt(pos);
          return block ? Decoration.node(pos, pos + block.nodeSize, { class: "laid-out" }) : [];
        });
        return DecorationSet.create(doc, reached);
      },
    },
  });
