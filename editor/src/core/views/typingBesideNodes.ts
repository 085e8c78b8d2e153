import { NodeSelection, Plugin, Selection, TextSelection } from "@tiptap/pm/state";
import type { EditorView } from "@tiptap/pm/view";
import { isFigure } from "../editing/figures";
import { isA, nodeType } from "../schema/types";

/** The code of a key that an input method takes. On a phone it is any key, Backspace included. */
const INPUT_METHOD = 229;

/** Moves the cursor from a selected node to where text can follow it, on a new line if need be. */
function stepPastNode(view: EditorView): false {
  const { selection, tr, schema } = view.state;
  if (!view.editable || !(selection instanceof NodeSelection)) return false;
  // Text on the line of a figure would hide its caption.
  const $end = isFigure(selection.$to.parent)
    ? tr.doc.resolve(selection.$to.after())
    : selection.$to;
  const paragraph = nodeType(schema, "paragraph");
  const isLineFree = isA($end.nodeAfter, "paragraph") && $end.nodeAfter?.content.size === 0;
  if ($end.parent.canReplaceWith($end.index(), $end.index(), paragraph)) {
    if (!isLineFree) tr.insert($end.pos, paragraph.create());
    tr.setSelection(TextSelection.create(tr.doc, $end.pos + 1));
  } else tr.setSelection(Selection.near($end, -1));
  view.dispatch(tr);
  return false;
}

/**
 * Typing never replaces an image, a formula or a block that is selected whole: it goes after it.
 * Many tools leave one selected, and the person is not looking when they go on writing.
 */
export const typingBesideNodes = () =>
  new Plugin({
    props: {
      handleDOMEvents: {
        // An input method must find the cursor in place, or it would start its word twice.
        keydown: (view, { key, keyCode }) =>
          keyCode === INPUT_METHOD && key !== "Unidentified" && stepPastNode(view),
        keypress: (view, { key, ctrlKey, altKey, metaKey }) => {
          const isShortcut = metaKey || (ctrlKey && !altKey);
          return key !== "Enter" && !isShortcut && stepPastNode(view);
        },
        beforeinput: (view, { inputType }) => inputType === "insertText" && stepPastNode(view),
        compositionstart: stepPastNode,
      },
    },
  });
