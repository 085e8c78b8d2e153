/**
 * While someone writes, Tab stays in the text: on a task's box, their next space would tick it.
 * It moves the focus on if it has just brought it, or after Escape.
 */

import { chainCommands } from "@tiptap/pm/commands";
import type { Node } from "@tiptap/pm/model";
import { type Command, Plugin } from "@tiptap/pm/state";
import { goToNextCell } from "@tiptap/pm/tables";
import { indentItem, outdentItem } from "./lists";
import { nextCell } from "./tables";

const INDENT = "  ";

const shiftCode =
  (direction: 1 | -1): Command =>
  ({ selection: { $from, $to, empty }, tr }, dispatch) => {
    if (!$from.parent.type.spec.code || !$from.sameParent($to)) return false;
    if (empty && direction > 0) tr.insertText(INDENT);
    else {
      const lines = [...$from.parent.textContent.matchAll(/^(\t| {0,2}).*$/gm)];
      for (const { 0: line, 1: indent = "", index } of lines.toReversed()) {
        const start = $from.start() + index;
        if (start + line.length < $from.pos || start > $to.pos - (empty ? 0 : 1)) continue;
        if (direction > 0) tr.insertText(INDENT, start);
        else tr.delete(start, start + indent.length);
      }
    }
    dispatch?.(tr);
    return true;
  };

const forwards = chainCommands(shiftCode(1), indentItem, nextCell);
const backwards = chainCommands(shiftCode(-1), outdentItem, goToNextCell(-1));

export function tabKey() {
  let leaves = false;
  let isPressedHere = false;
  let onArrival: Node | undefined;
  const stay = () => {
    leaves = isPressedHere = false;
  };
  return new Plugin({
    props: {
      handleDOMEvents: {
        focus(view) {
          stay();
          onArrival = view.state.doc;
        },
        mousedown: stay,
        keydown(_view, { key }) {
          isPressedHere = key === "Tab";
          if (key !== "Tab" && key !== "Shift") leaves = key === "Escape";
        },
        // The slash menu takes a Tab before it comes here, and changes the text with it.
        keyup(view, { key }) {
          if (key === "Tab" && !isPressedHere && view.state.doc === onArrival) leaves = true;
        },
      },
      handleKeyDown(view, { key, shiftKey, ctrlKey, altKey, metaKey }) {
        if (key !== "Tab" || ctrlKey || altKey || metaKey || leaves || !view.hasFocus())
          return false;
        (shiftKey ? backwards : forwards)(view.state, view.dispatch, view);
        return true;
      },
    },
  });
}
