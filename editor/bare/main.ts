/**
 * The yardstick of `benchmarks/editor.py`, which alone builds it: TipTap and Yjs on our schema,
 * with no framework, toolbar, node view, decoration, presence or web font.
 */

import { Editor, Extension, Mark, Node } from "@tiptap/core";
import { ySyncPlugin, yUndoPlugin } from "@tiptap/y-tiptap";
import * as decoding from "lib0/decoding";
import * as encoding from "lib0/encoding";
import * as sync from "y-protocols/sync";
import * as Y from "yjs";
import { declaration, type TypeDeclaration } from "../src/sync/declaration";

const TAGS: Record<string, string> = {
  paragraph: "p",
  blockquote: "blockquote",
  bulletList: "ul",
  orderedList: "ol",
  listItem: "li",
  codeBlock: "pre",
  table: "table",
  tableRow: "tr",
  tableCell: "td",
  tableHeader: "th",
  link: "a",
  bold: "strong",
  italic: "em",
  strike: "s",
  code: "code",
};

const id = new URLSearchParams(location.search).get("id");

const attributesOf = ({ attrs = {} }: TypeDeclaration) =>
  Object.fromEntries(
    Object.entries(attrs).map(([name, each]) => [name, { default: each.default }]),
  );

const nodes = Object.entries(declaration.nodes).map(([name, type]) =>
  Node.create({
    name,
    group: type.group,
    content: type.content,
    topNode: name === "doc",
    inline: type.group === "inline",
    addAttributes: () => attributesOf(type),
    renderHTML({ node: { attrs, isInline, isLeaf } }) {
      if (name === "image") return ["img", { src: `/api/documents/${id}/assets?src=${attrs.src}` }];
      const tag =
        name === "heading" ? `h${attrs.level}` : (TAGS[name] ?? (isInline ? "span" : "div"));
      return isLeaf ? [tag] : [tag, 0];
    },
  }),
);

const marks = Object.entries(declaration.marks).map(([name, type]) =>
  Mark.create({
    name,
    addAttributes: () => attributesOf(type),
    renderHTML: () => [TAGS[name] ?? "span", 0],
  }),
);

const doc = new Y.Doc();
const socket = new WebSocket(`ws://${location.host}/sync/${id}`);
const SYNC = 0;

function send(write: (encoder: encoding.Encoder) => void): void {
  const encoder = encoding.createEncoder();
  encoding.writeVarUint(encoder, SYNC);
  write(encoder);
  if (encoding.length(encoder) > 1) socket.send(encoding.toUint8Array(encoder));
}

function show(): void {
  const collaboration = Extension.create({
    name: "collaboration",
    addProseMirrorPlugins: () => [ySyncPlugin(doc.getXmlFragment("default")), yUndoPlugin()],
  });
  new Editor({ element: document.body, extensions: [...nodes, ...marks, collaboration] });
}

socket.binaryType = "arraybuffer";
socket.onopen = () => send((encoder) => sync.writeSyncStep1(encoder, doc));
socket.onmessage = ({ data }) => {
  const decoder = decoding.createDecoder(new Uint8Array(data));
  if (decoding.readVarUint(decoder) !== SYNC) return;
  send((reply) => {
    const kind = sync.readSyncMessage(decoder, reply, doc, socket);
    if (kind === sync.messageYjsSyncStep2) show();
  });
};
doc.on("update", (update, origin) => {
  if (origin !== socket) send((encoder) => sync.writeUpdate(encoder, update));
});
