import type { Editor } from "@tiptap/core";
import { AllSelection, Plugin } from "@tiptap/pm/state";
import { Decoration, DecorationSet } from "@tiptap/pm/view";
import { isA, isBlank } from "../schema/types";
import { element } from "../views/element";
import { words } from "../words";

/**
 * Chromium drops a selection that starts or ends on something that cannot be edited, such as the
 * front matter. So "select all" gets an unseen, editable place at each end to hold on to.
 */
const selectionEdge = (pos: number, side: number) =>
  Decoration.widget(pos, () => element("img", { class: "selection-edge", alt: "" }), {
    key: `edge${side}`,
    side,
    raw: true,
  });

/** Draws what the page shows about this person's own cursor. None of it is in the document. */
export const cursorHints = (editor: Editor) =>
  new Plugin({
    props: {
      decorations({ doc, selection }) {
        const hints: Decoration[] = [];
        const { $from } = selection;
        if (!editor.isFocused) {
          // The browser shows one selection only, and the chat's box has taken it.
          for (const range of selection.ranges) {
            hints.push(Decoration.inline(range.$from.pos, range.$to.pos, { class: "held" }));
          }
        }
        if (selection instanceof AllSelection) {
          hints.push(selectionEdge(0, 1), selectionEdge(doc.content.size, -1));
        }
        if (isA($from.parent, "codeBlock")) {
          hints.push(
            Decoration.node(
              $from.before(),
              $from.after(),
              { class: "has-cursor" },
              { hasCursor: true },
            ),
          );
        }
        if (editor.options.editable && isBlank(doc)) {
          const { size } = doc.content;
          hints.push(
            Decoration.node(size - 2, size, { "data-placeholder": words().page.placeholder }),
          );
        }
        return DecorationSet.create(doc, hints);
      },
    },
  });
