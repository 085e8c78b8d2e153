/** Pasted HTML, and what it needs beyond its text: the bytes of images, the notes of calls. */

import {
  DOMParser,
  DOMSerializer,
  Fragment,
  type Node,
  type Schema,
  Slice,
} from "@tiptap/pm/model";
import { Plugin } from "@tiptap/pm/state";
import { localChange } from "../editing/localChange";
import type { Images } from "../images/images";
import { freshLabel, placeNote } from "../notes/noteEditing";
import { noteKey, notesOf } from "../notes/numbering";
import { soundNodeAttributes } from "../schema/checkedAttributes";
import { isA, nodeType } from "../schema/types";
import { all, htmlOf, inert } from "./foreign/dom";
import { takeFootnotes } from "./foreign/footnotes";
import { ACTIVE, isFromOffice, tidy } from "./foreign/tidy";
import { claimImages } from "./pastedImages";

function rebuilt(content: Fragment, change: (node: Node) => Node["attrs"]): Fragment {
  return Fragment.from(
    content.content.map((node) =>
      node.isText
        ? node
        : node.type.create(change(node), rebuilt(node.content, change), node.marks),
    ),
  );
}

export function richPasting(schema: Schema, images: Images, currentDoc: () => Node): Plugin {
  const plain = DOMSerializer.fromSchema(schema);
  /** The notes of the last paste, by key. They go to the end of the document with their calls. */
  const carried = new Map<string, Node>();
  let clipboard: DataTransfer | null = null;
  let isFromElsewhere = false;
  let bringsImages = false;

  /** A copied image or call says which document it is from, and a call holds its note. */
  function serializer(withNotes: boolean): DOMSerializer {
    const traced = (node: Node) => {
      // An image made in the page's own document would load.
      const document = inert("").ownerDocument;
      const dom = plain.serializeNode(node.mark([]), { document }) as HTMLElement;
      const own = dom.querySelector<HTMLElement>(`[data-type=${node.type.name}]`) ?? dom;
      own.dataset.document = images.documentId;
      const isCall = withNotes && isA(node, "footnoteReference");
      const [note] = (isCall && notesOf(currentDoc()).byKey.get(noteKey(node))) || [];
      if (note) {
        const text = serializer(false).serializeFragment(note.content, { document });
        own.dataset.note = htmlOf(text as DocumentFragment);
      }
      return dom;
    };
    return new DOMSerializer(
      { ...plain.nodes, image: traced, footnoteReference: traced },
      plain.marks,
    );
  }

  function prepare(html: string): string {
    const root = inert(html);
    const isOwn = root.querySelector("[data-pm-slice]") !== null;
    const notes = new Map<string, DocumentFragment>();
    for (const call of all(root, "[data-note]")) {
      notes.set(call.textContent, inert(call.dataset.note as string));
    }
    for (const each of all(root, ACTIVE)) each.remove();
    isFromElsewhere = all(root, "[data-document]").some(
      ({ dataset }) => dataset.document !== images.documentId,
    );
    if (!isOwn) {
      for (const [label, note] of takeFootnotes(root)) notes.set(label, inert(note.innerHTML));
      for (const part of [root, ...notes.values()]) tidy(part, isFromOffice(html));
    }
    const rtf = () => clipboard?.getData("text/rtf") ?? "";
    bringsImages = claimImages([root, ...notes.values()], images, rtf);
    carried.clear();
    for (const [label, note] of notes) {
      const { content } = DOMParser.fromSchema(schema).parse(note);
      const definition = nodeType(schema, "footnoteDefinition").create({ label }, content);
      carried.set(noteKey(definition), definition);
    }
    return htmlOf(root);
  }

  /** Another document's note takes a new label if its own is in use here. */
  function fitted({ content, openStart, openEnd }: Slice): Slice {
    const taken = isFromElsewhere ? notesOf(currentDoc()).byKey : new Map();
    const labels = new Map<string, string>();
    isFromElsewhere = false;
    const sound = rebuilt(content, (node) => {
      const attrs = soundNodeAttributes(node.type.name, node.attrs);
      if (!isA(node, "footnoteReference", "footnoteDefinition")) return attrs;
      const key = noteKey(node.type.create(attrs));
      if (!taken.has(key)) return attrs;
      const label = labels.get(key) ?? freshLabel();
      const note = carried.get(key);
      labels.set(key, label);
      if (note) carried.set(label, note.type.create({ label }, note.content));
      return { ...attrs, label };
    });
    return new Slice(sound, openStart, openEnd);
  }

  return new Plugin({
    props: {
      clipboardSerializer: serializer(true),
      handleDOMEvents: {
        paste(_view, event) {
          clipboard = event.clipboardData;
          bringsImages = false;
        },
      },
      transformPastedHTML: prepare,
      transformPasted: fitted,
      handlePaste({ state, dispatch }) {
        // Else the binding would reuse a selected image, and undo could not bring that one back.
        if (bringsImages && !state.selection.empty) dispatch(state.tr.deleteSelection());
        return false;
      },
    },
    appendTransaction(transactions, before, after) {
      if (carried.size === 0 || !localChange(transactions, before, after)) return null;
      const { tr } = after;
      const { calls, byKey } = notesOf(after.doc);
      for (const [call, pos] of calls) {
        const note = carried.get(noteKey(call));
        carried.delete(noteKey(call));
        if (note && !byKey.has(noteKey(call))) placeNote(tr, note, tr.mapping.map(pos));
      }
      carried.clear();
      return tr.docChanged ? tr : null;
    },
  });
}
