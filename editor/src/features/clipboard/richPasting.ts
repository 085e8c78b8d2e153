/** Pasted HTML, and what it needs beyond its text: the bytes of images, the notes of calls. */

import { DOMParser, Fragment, type Node, type Schema, Slice } from "@tiptap/pm/model";
import { Plugin } from "@tiptap/pm/state";
import { localChange } from "../../core/collaboration/localChange";
import { soundNodeAttributes } from "../../core/schema/checkedAttributes";
import { isA } from "../../core/schema/types";
import { freshLabel, placeNote } from "../footnotes/noteEditing";
import { noteKey, notesOf } from "../footnotes/numbering";
import type { Images } from "../images/images";
import { all, htmlOf, inert } from "./foreign/dom";
import { takeFootnotes } from "./foreign/footnotes";
import { ACTIVE, isFromOffice, tidy } from "./foreign/tidy";
import { claimImages } from "./pastedImages";
import { notesHeldIn, tracingSerializer } from "./tracedCopy";

/**
 * Gives the node with sound attributes, and with the labels of footnotes changed as `labels` says
 * by key.
 */
function fitted(node: Node, labels: Map<string, string>): Node {
  if (node.isText) return node;
  const content = node.children.map((child) => fitted(child, labels));
  const made = node.type.create(
    soundNodeAttributes(node.type.name, node.attrs),
    content,
    node.marks,
  );
  const label = isA(node, "footnoteReference", "footnoteDefinition") && labels.get(noteKey(made));
  return label ? node.type.create({ ...made.attrs, label }, content, node.marks) : made;
}

export function richPasting(schema: Schema, images: Images, currentDoc: () => Node): Plugin {
  /** The notes of the last paste, by key. They go to the end of the document with their calls. */
  const carried = new Map<string, Node>();
  /** Another document's note takes a new label if its own is in use here. */
  const labels = new Map<string, string>();
  let clipboard: DataTransfer | null = null;
  let bringsImages = false;

  function prepare(html: string): string {
    const root = inert(html);
    for (const each of all(root, ACTIVE)) each.remove();
    const isOwn = root.querySelector("[data-pm-slice]") !== null;
    const notes = isOwn ? notesHeldIn(root) : takeFootnotes(root);
    if (!isOwn) for (const part of [root, ...notes]) tidy(part, isFromOffice(html));
    const rtf = () => clipboard?.getData("text/rtf") ?? "";
    bringsImages = claimImages([root, ...notes], images, rtf);
    const isFromElsewhere = all(root, "[data-document]").some(
      ({ dataset }) => dataset.document !== images.documentId,
    );
    const read = notes
      .flatMap((part) => DOMParser.fromSchema(schema).parse(part).children)
      .filter((note) => isA(note, "footnoteDefinition"));
    const taken = notesOf(currentDoc()).byKey;
    for (const key of isFromElsewhere ? read.map(noteKey) : []) {
      if (taken.has(key)) labels.set(key, freshLabel());
    }
    carried.clear();
    for (const note of read.map((each) => fitted(each, labels))) carried.set(noteKey(note), note);
    return htmlOf(root);
  }

  return new Plugin({
    props: {
      clipboardSerializer: tracingSerializer(schema, images.documentId, currentDoc),
      handleDOMEvents: {
        paste(_view, event) {
          clipboard = event.clipboardData;
          bringsImages = false;
        },
      },
      transformPastedHTML: prepare,
      transformPasted({ content, openStart, openEnd }) {
        const nodes = content.content.map((node) => fitted(node, labels));
        labels.clear();
        return new Slice(Fragment.from(nodes), openStart, openEnd);
      },
      handlePaste({ state, dispatch }) {
        // Else the binding would reuse a selected image, and undo could not bring that one back.
        if (bringsImages && !state.selection.empty) dispatch(state.tr.deleteSelection());
        return false;
      },
    },
    appendTransaction(transactions, before, after) {
      const isPaste = transactions.some((transaction) =>
        /paste|drop/.test(transaction.getMeta("uiEvent")),
      );
      if (!isPaste || !localChange(transactions, before, after)) return null;
      const { tr } = after;
      // A note that another calls comes after it, so each one's call is there in its turn.
      for (const [key, note] of carried) {
        const { calls, byKey } = notesOf(tr.doc);
        const call = calls.find(([each]) => noteKey(each) === key);
        if (call && !byKey.has(key)) placeNote(tr, note, call[1]);
      }
      carried.clear();
      return tr.docChanged ? tr : null;
    },
  });
}
