import { Fragment, type Node, Slice } from "@tiptap/pm/model";
import { replaceStep, Transform } from "@tiptap/pm/transform";
import { holdsNotes, type NoteNumbers, notesOf } from "../footnotes/numbering";
import type { Replacement } from "./placement";

/**
 * Gives the numbers that footnotes would have once the replacements are made. Any that cannot be is
 * skipped.
 */
export function numbersAfter(doc: Node, replacements: readonly Replacement[]): NoteNumbers {
  const changed = new Transform(doc);
  for (const { from, to, added } of replacements) {
    const start = changed.mapping.map(from);
    const end = Math.max(start, changed.mapping.map(to, -1));
    const step = replaceStep(changed.doc, start, end, new Slice(Fragment.from(added), 0, 0));
    if (step) changed.maybeStep(step);
  }
  return notesOf(changed.doc).numbers;
}

/**
 * Proposals are drawn again at each keystroke, so numbers are worked out only if one needs them.
 */
export function proposedNumbers(doc: Node, replacements: readonly Replacement[]): NoteNumbers {
  const addsNotes = replacements.some(({ added }) => added.some(holdsNotes));
  return addsNotes ? numbersAfter(doc, replacements) : new Map();
}
