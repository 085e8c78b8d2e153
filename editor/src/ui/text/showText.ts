/** Shows a colleague's change in a text box without moving the caret off its words. */

import { useLayoutEffect, useRef } from "react";
import { wordChanges, wordsOf } from "./wordChanges";

type Box = HTMLInputElement | HTMLTextAreaElement;

const lengthOf = (words: string[]) => words.join("").length;

/** Returns where an offset of `old` is in `fresh`. What is added at the offset goes after it. */
function movedOffset(offset: number, old: string, fresh: string): number {
  const words = wordsOf(old);
  let moved = offset;
  for (const { index, remove, insert } of wordChanges(words, wordsOf(fresh))) {
    const into = offset - lengthOf(words.slice(0, index));
    if (into <= 0) break;
    const isPast = into >= lengthOf(remove);
    moved += isPast ? lengthOf(insert) - lengthOf(remove) : Math.min(0, lengthOf(insert) - into);
  }
  return moved;
}

/** Puts `text` in the box. If the box has the focus, its selection follows the words. */
export function showText(box: Box, text: string): void {
  const { value: old, selectionStart, selectionEnd } = box;
  if (old === text) return;
  box.value = text;
  // A box for a number has no selection to read.
  if (document.activeElement !== box || selectionStart === null || selectionEnd === null) return;
  box.setSelectionRange(
    movedOffset(selectionStart, old, text),
    movedOffset(selectionEnd, old, text),
  );
}

/** Returns the `ref` of a box that shows `text`. It stands for `value`, which loses the caret. */
export function useShownText<Element extends Box>(text: string) {
  const box = useRef<Element>(null);
  useLayoutEffect(() => {
    if (box.current) showText(box.current, text);
  });
  return box;
}
