import { keydownHandler } from "@tiptap/pm/keymap";
import type { Node } from "@tiptap/pm/model";
import { Plugin } from "@tiptap/pm/state";
import { Decoration, DecorationSet } from "@tiptap/pm/view";
import { comesFromCrdt, typedIn } from "../../core/collaboration/localChange";
import { notify } from "../../ui/notices";
import { leaveNote, openSelectedCall } from "./noteEditing";
import { type NoteNumbers, noteKey, notesOf } from "./numbering";
import { words } from "./words";

const NOTICE_MS = 8000;

/** Each call and note is told its number, or 0 if it has none. */
export function numberDecorations(doc: Node, numbers: NoteNumbers): Decoration[] {
  const { calls, definitions, byKey } = notesOf(doc);
  const counted = definitions.filter(
    (definition) => byKey.get(noteKey(definition[0])) === definition,
  );
  return [...calls, ...counted].map(([node, pos]) =>
    Decoration.node(pos, pos + node.nodeSize, {}, { noteNumber: numbers.get(noteKey(node)) ?? 0 }),
  );
}

const decorate = (doc: Node) =>
  DecorationSet.create(doc, numberDecorations(doc, notesOf(doc).numbers));

export const numberIn = (decorations: readonly Decoration[]): number =>
  decorations.find(({ spec }) => spec.noteNumber)?.spec.noteNumber ?? 0;

const isEmpty = (note: Node) =>
  note.childCount <= 1 && !note.firstChild?.isLeaf && note.content.size <= 2;

export const footnotePlugin = () =>
  new Plugin<DecorationSet>({
    state: {
      init: (_config, { doc }) => decorate(doc),
      apply(tr, known) {
        if (!tr.docChanged) return known;
        return typedIn(tr) ? known.map(tr.mapping, tr.doc) : decorate(tr.doc);
      },
    },
    props: {
      decorations(state) {
        return this.getState(state);
      },
      handleKeyDown: keydownHandler({ Enter: openSelectedCall, Escape: leaveNote }),
    },
    // A note that loses its last call stays, for a colleague may be writing it. So it is said.
    appendTransaction(transactions, before, { tr, doc }) {
      const changes = transactions.filter(
        (transaction) => transaction.docChanged && !typedIn(transaction),
      );
      if (changes.length === 0 || changes.some(comesFromCrdt)) return null;
      if (changes.some((change) => change.getMeta("uiEvent") === "cut")) return null;
      const was = notesOf(before.doc);
      const now = notesOf(doc);
      const lines: string[] = [];
      for (const [key, [note, pos]] of now.byKey) {
        if (!was.numbers.has(key) || now.numbers.has(key)) continue;
        if (!isEmpty(note)) lines.push(note.textContent.slice(0, 120));
        else tr.delete(tr.mapping.map(pos), tr.mapping.map(pos + note.nodeSize));
      }
      if (lines.length > 0) {
        const title = words().notes.stranded(lines.length);
        setTimeout(notify({ tone: "warning", title, lines: lines.slice(0, 3) }), NOTICE_MS);
      }
      return tr.docChanged ? tr : null;
    },
  });
