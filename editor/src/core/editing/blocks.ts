import { findParentNodeClosestToPos } from "@tiptap/core";
import type { Attrs, Node, NodeRange } from "@tiptap/pm/model";
import {
  type Command,
  type EditorState,
  Selection,
  TextSelection,
  type Transaction,
} from "@tiptap/pm/state";
import { findWrapping, liftTarget } from "@tiptap/pm/transform";
import type { EditorView } from "@tiptap/pm/view";
import type { NodeName } from "../../sync/declaration";
import { NODE_FORMS } from "../schema/nodeForms";
import { bodyStart, isA, nodeType } from "../schema/types";

/** Gives the selected blocks, short of the front matter, which a "select all" also covers. */
export function selectedBlocks({ doc, selection }: EditorState | Transaction): NodeRange | null {
  const from = Math.max(selection.from, bodyStart(doc));
  return doc.resolve(from).blockRange(doc.resolve(Math.max(from, selection.to)));
}

/** Gives the selected blocks, widened to a whole list: items cannot be wrapped apart from it. */
export function wrappableBlocks(state: EditorState): NodeRange | null {
  const selected = selectedBlocks(state);
  const holdsBlocks = (node: Node) => node.type.contentMatch.defaultType?.isTextblock ?? false;
  return selected?.$from.blockRange(selected.$to, holdsBlocks) ?? null;
}

/** Gives the innermost node of these types around the start of the selection. */
export function enclosing({ selection: { $from } }: EditorState, ...names: NodeName[]) {
  return findParentNodeClosestToPos($from, (node) => isA(node, ...names));
}

export const setTextblock =
  (name: "paragraph" | "heading" | "codeBlock", attrs?: Attrs): Command =>
  (state, dispatch) => {
    const { tr, schema } = state;
    const type = nodeType(schema, name);
    for (const { $from, $to } of state.selection.ranges) {
      const from = Math.max($from.pos, bodyStart(state.doc));
      // Code holds only text, and ProseMirror would drop the rest without a word.
      state.doc.nodesBetween(from, $to.pos, (block, start) => {
        if (!block.isTextblock || !type.spec.code) return true;
        block.forEach((child, offset) => {
          if (child.isText || isA(child, "hardBreak")) return;
          const pos = tr.mapping.map(start + 1 + offset);
          tr.insertText(asSource(child.type.name, child.attrs), pos, pos + 1);
        });
        return false;
      });
      tr.setBlockType(tr.mapping.map(from, -1), tr.mapping.map($to.pos), type, (block) =>
        block.type === type ? { ...block.attrs, ...attrs } : (attrs ?? {}),
      );
    }
    if (tr.docChanged) dispatch?.(tr.scrollIntoView());
    return true;
  };

function asSource(name: string, attrs: Attrs): string {
  if (name === "image") return `![${attrs.alt}](${attrs.src})`;
  if (name === "emptyLink") return `[](${attrs.href})`;
  return NODE_FORMS[name as keyof typeof NODE_FORMS].text?.(attrs) ?? "";
}

function quotedRange({ selection }: EditorState): NodeRange | null {
  return selection.$from.blockRange(selection.$to, (node) => isA(node, "blockquote"));
}

export const isQuoted = (state: EditorState): boolean => quotedRange(state) !== null;

export const toggleQuote: Command = (state, dispatch) => {
  const quoted = quotedRange(state);
  if (quoted) {
    const target = liftTarget(quoted);
    if (target !== null) dispatch?.(state.tr.lift(quoted, target));
    return target !== null;
  }
  const range = wrappableBlocks(state);
  const wrapping = range && findWrapping(range, nodeType(state.schema, "blockquote"));
  if (range && wrapping) dispatch?.(state.tr.wrap(range, wrapping));
  return !!wrapping;
};

export const insertLineBreak: Command = (state, dispatch) => {
  if (state.selection.$from.parent.type.spec.code) dispatch?.(state.tr.insertText("\n"));
  else dispatch?.(state.tr.replaceSelectionWith(nodeType(state.schema, "hardBreak").create()));
  return true;
};

/** Puts a block without text at the cursor, and the cursor after it. No text is replaced. */
export const insertBlock =
  (name: "horizontalRule" | "pageBreak" | "tableOfContents"): Command =>
  (state, dispatch) => {
    const { tr, schema, selection } = state;
    const { $to } = selection;
    let pos = $to.pos;
    if ($to.parent.isTextblock) {
      const isInside = $to.pos < $to.end() && !$to.parent.type.spec.code;
      if ($to.parentOffset === 0) pos = $to.before();
      else if (isInside) tr.split(pos++);
      else pos = $to.after();
    }
    const next = tr.doc.resolve(pos).nodeAfter;
    if (!next?.isTextblock) tr.insert(pos, nodeType(schema, "paragraph").create());
    tr.insert(pos, nodeType(schema, name).create());
    dispatch?.(tr.setSelection(Selection.near(tr.doc.resolve(pos + 1))).scrollIntoView());
    return true;
  };

/** Puts the cursor at the very end, in a new paragraph if the last block is something else. */
export const continueAtEnd: Command = (state, dispatch) => {
  const { tr, doc } = state;
  if (!isA(doc.lastChild, "paragraph")) {
    tr.insert(doc.content.size, nodeType(state.schema, "paragraph").create());
  }
  dispatch?.(tr.setSelection(Selection.atEnd(tr.doc)).scrollIntoView());
  return true;
};

/** Without this, nothing could be typed after code that ends the document. */
export const leaveLastCode: Command = (state, dispatch, view) => {
  const { selection, doc } = state;
  const isLast = selection.empty && selection.$from.end() === Selection.atEnd(doc).from;
  if (!isLast || !selection.$from.parent.type.spec.code) return false;
  return (view as EditorView).endOfTextblock("down") && continueAtEnd(state, dispatch);
};

/** Backspace in a footnote or a table that holds nothing more removes it. */
export const removeEmptyShell: Command = (state, dispatch) => {
  const { $from, empty } = state.selection;
  const depth = isA($from.node(-1), "footnoteDefinition") ? -1 : -3;
  if (!empty || $from.depth + depth < 1) return false;
  const shell = $from.node(depth);
  if (!isA(shell, "footnoteDefinition", "table") || $from.pos !== $from.start(depth) - depth) {
    return false;
  }
  let holdsSomething = false;
  shell.descendants((node) => {
    holdsSomething ||= node.isLeaf;
  });
  if (holdsSomething) return false;
  const start = $from.before(depth);
  const paragraph = nodeType(state.schema, "paragraph").create();
  const tr = state.tr.replaceWith(start, $from.after(depth), paragraph);
  dispatch?.(tr.setSelection(TextSelection.create(tr.doc, start + 1)));
  return true;
};
