/** A copied image or call says which document it is from, and a call holds its notes. */

import { DOMSerializer, type Node, type Schema } from "@tiptap/pm/model";
import { isA } from "../../core/schema/types";
import { noteKey, notesOf } from "../footnotes/numbering";
import { all, inert } from "./foreign/dom";

/** Gives the note of a call, and those that it calls in turn. */
function notesBehind(call: Node, doc: Node): Node[] {
  const keys = new Set([noteKey(call)]);
  const notes: Node[] = [];
  for (const key of keys) {
    const [note] = notesOf(doc).byKey.get(key) ?? [];
    if (note) notes.push(note);
    note?.descendants((each) => void (isA(each, "footnoteReference") && keys.add(noteKey(each))));
  }
  return notes;
}

export function tracingSerializer(schema: Schema, documentId: string, currentDoc?: () => Node) {
  const plain = DOMSerializer.fromSchema(schema);

  function traced(node: Node): HTMLElement {
    // An image made in the page's own document would load.
    const document = inert("").ownerDocument;
    const dom = plain.serializeNode(node.mark([]), { document }) as HTMLElement;
    const own = dom.querySelector<HTMLElement>(`[data-type=${node.type.name}]`) ?? dom;
    own.dataset.document = documentId;
    if (currentDoc && isA(node, "footnoteReference")) {
      const inner = tracingSerializer(schema, documentId);
      own.dataset.notes = notesBehind(node, currentDoc())
        .map((note) => (inner.serializeNode(note, { document }) as HTMLElement).outerHTML)
        .join("");
    }
    return dom;
  }

  const nodes = { ...plain.nodes, image: traced, footnoteReference: traced };
  return new DOMSerializer(nodes, plain.marks);
}

/** Gives the notes that the calls in some copied HTML hold. */
export const notesHeldIn = (root: ParentNode) =>
  all(root, "[data-notes]").map(({ dataset }) => inert(dataset.notes as string));
