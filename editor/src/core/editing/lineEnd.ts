import { Plugin, type Transaction } from "@tiptap/pm/state";
import { markType } from "../schema/types";

const LOOK_BACK = 500;

/**
 * A plugin that lets `finish` change the line as Enter is pressed, and leaves the key to do its
 * work. The line has one character for each position, and ends with a space.
 */
export const atLineEnd = (finish: (tr: Transaction, line: string) => void) => () =>
  new Plugin({
    props: {
      handleKeyDown(view, event) {
        if (event.key !== "Enter") return false;
        const { selection, schema, tr } = view.state;
        const { parent, parentOffset, nodeBefore } = selection.$from;
        if (!selection.empty || !nodeBefore?.isText || parent.type.spec.code) return false;
        if (markType(schema, "code").isInSet(nodeBefore.marks)) return false;
        finish(
          tr,
          `${parent.textBetween(Math.max(0, parentOffset - LOOK_BACK), parentOffset, "", " ")} `,
        );
        if (tr.docChanged) view.dispatch(tr);
        return false;
      },
    },
  });
