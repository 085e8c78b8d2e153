import { ArrowDown, ArrowUp, CopyPlus, IndentDecrease, IndentIncrease, Trash2 } from "lucide-react";
import { type Command, editing } from "../../core/commands/command";
import { indentItem, outdentItem } from "../../core/editing/lists";
import { bilingual } from "../../i18n/bilingual";
import { isApple } from "../../i18n/formats";
import { deleteBlock, duplicateBlock, moveBlock } from "./moving";

/** Each system selects whole paragraphs with the other pair. */
const MOVING = isApple ? "Ctrl-Shift" : "Alt-Shift";

export const BLOCK_COMMANDS: Command[] = [
  {
    id: "moveUp",
    group: "block",
    label: bilingual("Move up", "Monter"),
    icon: ArrowUp,
    keys: `${MOVING}-ArrowUp`,
    ...editing(moveBlock(-1)),
  },
  {
    id: "moveDown",
    group: "block",
    label: bilingual("Move down", "Descendre"),
    icon: ArrowDown,
    keys: `${MOVING}-ArrowDown`,
    ...editing(moveBlock(1)),
  },
  {
    id: "indent",
    group: "block",
    label: bilingual("Indent", "Augmenter le retrait"),
    icon: IndentIncrease,
    ...editing(indentItem),
  },
  {
    id: "outdent",
    group: "block",
    label: bilingual("Outdent", "Réduire le retrait"),
    icon: IndentDecrease,
    ...editing(outdentItem),
  },
  {
    id: "duplicate",
    group: "block",
    label: bilingual("Duplicate", "Dupliquer"),
    icon: CopyPlus,
    keys: "Mod-d",
    ...editing(duplicateBlock),
  },
  {
    id: "deleteBlock",
    group: "block",
    label: bilingual("Delete the block", "Supprimer le bloc"),
    icon: Trash2,
    keys: `${MOVING}-Backspace`,
    ...editing(deleteBlock),
  },
];
