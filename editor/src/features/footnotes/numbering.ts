/** Footnotes, numbered in the order of their first call, as in the exports. */

import type { Node } from "@tiptap/pm/model";
import { finder, type Placed } from "../../core/schema/finder";
import { isA } from "../../core/schema/types";

/** Gives what a call and its note have in common. Going through capitals makes "ß" match "SS". */
export const noteKey = (node: Node): string =>
  node.attrs.label.trim().replace(/\s+/g, " ").toUpperCase().toLowerCase();

/** The number of each note that is called, by key. */
export type NoteNumbers = ReadonlyMap<string, number>;

const found = finder((node) => isA(node, "footnoteReference", "footnoteDefinition"));

export const holdsNotes = (node: Node): boolean =>
  isA(node, "footnoteReference", "footnoteDefinition") || node.children.some(holdsNotes);

export interface Notes {
  calls: Placed[];
  definitions: Placed[];
  /** By key, the definition that counts: the first. */
  byKey: Map<string, Placed>;
  numbers: Map<string, number>;
}

const known = new WeakMap<Node, Notes>();

export function notesOf(doc: Node): Notes {
  const notes = known.get(doc) ?? read(doc);
  known.set(doc, notes);
  return notes;
}

function read(doc: Node): Notes {
  const notes: Notes = { calls: [], definitions: [], byKey: new Map(), numbers: new Map() };
  const { byKey, numbers } = notes;
  const inText: string[] = [];
  const inNote = new Map<Node, string[]>();
  const open: Placed[] = [];
  for (const placed of found(doc)) {
    const [node, pos] = placed;
    while (open[0] && pos >= open[0][1] + open[0][0].nodeSize) open.shift();
    if (isA(node, "footnoteReference")) {
      notes.calls.push(placed);
      (open[0] ? inNote.get(open[0][0]) : inText)?.push(noteKey(node));
    } else {
      notes.definitions.push(placed);
      if (!byKey.has(noteKey(node))) byKey.set(noteKey(node), placed);
      inNote.set(node, []);
      open.unshift(placed);
    }
  }
  for (const first of inText) {
    // The notes that a note calls come right after it.
    const waiting = [first];
    for (const key of waiting) {
      const [note] = byKey.get(key) ?? [];
      if (!note || numbers.has(key)) continue;
      numbers.set(key, numbers.size + 1);
      waiting.push(...(inNote.get(note) ?? []));
    }
  }
  return notes;
}
