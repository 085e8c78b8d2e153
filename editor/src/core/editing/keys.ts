import { chainCommands, joinForward } from "@tiptap/pm/commands";
import { keymap } from "@tiptap/pm/keymap";
import type { Command } from "@tiptap/pm/state";
import { insertLineBreak, leaveLastCode, removeEmptyShell } from "./blocks";
import { outdentAtStart, splitItem } from "./lists";

/** TipTap's Delete would take the blank line, and leave its container hollow. */
const deleteOnOnlyLine: Command = (state, dispatch, view) => {
  const { $from, empty } = state.selection;
  const isBlank = empty && $from.parent.isTextblock && $from.parent.content.size === 0;
  if (!isBlank || $from.node(-1).childCount > 1) return false;
  joinForward(state, dispatch, view);
  return true;
};

/** Gives keys that come before TipTap's own. The commands' keys are in their catalogue. */
export function editingKeys(undoInputRule: Command) {
  return keymap({
    Enter: splitItem,
    "Shift-Enter": insertLineBreak,
    Backspace: chainCommands(undoInputRule, outdentAtStart, removeEmptyShell),
    Delete: deleteOnOnlyLine,
    ArrowDown: leaveLastCode,
  });
}
