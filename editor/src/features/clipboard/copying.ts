/** Copying gives Markdown as the plain text, beside the HTML that editors read. */

import { getTextBetween, getTextSerializersFromSchema } from "@tiptap/core";
import { Fragment, Mark, type Node, Slice } from "@tiptap/pm/model";
import { Plugin, type Selection, TextSelection } from "@tiptap/pm/state";
import { CellSelection } from "@tiptap/pm/tables";
import type { EditorView } from "@tiptap/pm/view";
import { api } from "../../api/api";
import { sharedState } from "../../core/collaboration/fork";
import { isA, isAnchor, nodeType } from "../../core/schema/types";
import { Problem } from "../../i18n/problem";
import { notifyError } from "../../ui/notices";
import { words } from "./words";

/** Browsers let a page copy for about this long after a key or a click. */
const PATIENCE_MS = 4500;

/**
 * Gives the selected cells as a table of their own. Pipes need a header, so the first row is one.
 */
function selectedTable(selection: CellSelection): Node {
  const { content } = selection.content();
  if (isA(content.firstChild, "table")) return content.child(0);
  const table = selection.$anchorCell.node(-1);
  const header = nodeType(table.type.schema, "tableHeader");
  const top = content.child(0);
  const titles = top.children.map((cell) => header.create(cell.attrs, cell.content));
  return table.copy(content.replaceChild(0, top.copy(Fragment.from(titles))));
}

/** Gives the selection, without the heading, item or cell that it merely lies in. */
function selectedBlocks(selection: Selection): Fragment {
  const { $from, $to } = selection;
  if (selection instanceof CellSelection) {
    const isOneCell = selection.ranges.length === 1;
    return isOneCell ? $from.parent.content : Fragment.from(selectedTable(selection));
  }
  const depth = $from.sharedDepth($to.pos);
  const cut = (at: number) =>
    $from.node(at).cut($from.pos - $from.start(at), $to.pos - $from.start(at));
  let content = cut(depth).content;
  if ($from.node(depth).inlineContent) {
    return Fragment.from(nodeType($from.doc.type.schema, "paragraph").create(null, content));
  }
  for (let at = depth; content.firstChild?.type.isInGroup("block") === false; at--) {
    content = Fragment.from(cut(at));
  }
  return content;
}

/**
 * Says whether this is copied as plain text. Code, and words with one formatting throughout, are
 * wanted as they read: no stars or escapes.
 */
function readsAsText(selection: Selection, blocks: Fragment): boolean {
  const block = blocks.firstChild;
  if (!block || blocks.childCount > 1 || !isA(block, "paragraph")) return !block;
  const words = block.children.filter((child) => !isA(child, "softBreak", "hardBreak"));
  const formatting = (node?: Node) => node?.marks.filter((mark) => !isAnchor(mark)) ?? [];
  const marks = selection instanceof TextSelection ? formatting(words[0]) : [];
  return words.every((word) => word.isText && Mark.sameSet(formatting(word), marks));
}

/**
 * Copies once more, now that the Markdown has come. This works on plain HTTP too, where
 * `navigator.clipboard` is missing, and leaves the HTML unfiltered.
 */
function replaceClipboard(html: string, text: string): void {
  let replaced = false;
  const write = (event: ClipboardEvent) => {
    event.stopImmediatePropagation();
    event.preventDefault();
    event.clipboardData?.setData("text/html", html);
    event.clipboardData?.setData("text/plain", text);
    replaced = true;
  };
  addEventListener("copy", write, true);
  document.execCommand("copy");
  removeEventListener("copy", write, true);
  if (!replaced) throw new Problem("copy_refused");
}

async function copyMarkdown(
  view: EditorView,
  selection: Selection,
  blocks: Fragment,
): Promise<void> {
  const html = view.serializeForClipboard(selection.content()).dom.innerHTML;
  const overtaken = new AbortController();
  const { signal } = overtaken;
  for (const type of ["copy", "cut"]) {
    addEventListener(type, () => overtaken.abort(), { capture: true, signal });
  }
  try {
    const { markdown } = await api.writeMarkdown(blocks.toJSON(), AbortSignal.timeout(PATIENCE_MS));
    if (!signal.aborted) replaceClipboard(html, markdown);
  } catch (error) {
    if (!signal.aborted) notifyError(words().clipboard.copiedPlain, error);
  } finally {
    overtaken.abort();
  }
}

/**
 * ProseMirror then copies as usual, so the clipboard holds the bare text until the server answers.
 */
function onCopy(
  view: EditorView,
  selection: Selection,
  seen: (blocks: Fragment) => Fragment,
): false {
  const blocks = selection.empty ? Fragment.empty : seen(selectedBlocks(selection));
  if (!readsAsText(selection, blocks)) void copyMarkdown(view, selection, blocks);
  return false;
}

/** Copies the selection as Markdown. Front matter that is hidden is not copied. */
export function markdownCopying(hidesProperties: () => boolean) {
  const seen = (blocks: Fragment) =>
    isA(blocks.firstChild, "frontMatter") && hidesProperties()
      ? blocks.cut(blocks.child(0).nodeSize)
      : blocks;
  const cut = (view: EditorView) => onCopy(view, view.state.selection, seen);
  /** What one has only suggested is left out, unless nothing else is selected. */
  function copy(view: EditorView, event: ClipboardEvent): boolean {
    const { doc, selection } = sharedState(view.state);
    if (selection === view.state.selection || selection.empty) return cut(view);
    const { dom } = view.serializeForClipboard(selection.content());
    const textSerializers = getTextSerializersFromSchema(doc.type.schema);
    const text = getTextBetween(doc, selection, { textSerializers });
    event.clipboardData?.setData("text/html", dom.innerHTML);
    event.clipboardData?.setData("text/plain", text);
    event.preventDefault();
    onCopy(view, selection, seen);
    return true;
  }
  return new Plugin({
    props: {
      handleDOMEvents: { copy, cut },
      transformCopied: ({ content, openStart, openEnd }) =>
        new Slice(seen(content), openStart, openEnd),
    },
  });
}
