/** Markdown's syntax, turned into structure as it is typed. */

import { InputRule, markInputRule } from "@tiptap/core";
import type { Attrs, Schema } from "@tiptap/pm/model";
import { NodeSelection, type Transaction } from "@tiptap/pm/state";
import type { MarkName, NodeName } from "../../sync/declaration";
import { isA, markType, nodeType } from "../schema/types";
import { selectedBlocks } from "./blocks";
import { atLineEnd } from "./lineEnd";
import { makeTask, wrapInList } from "./lists";

type Conversion = (tr: Transaction, match: RegExpMatchArray, schema: Schema) => unknown;

/**
 * Makes the rule for a marker at the start of a paragraph. It stays as text if `convert` returns
 * false.
 */
function blockRule(
  find: RegExp,
  convert: Conversion,
  within: NodeName[] = ["paragraph"],
): InputRule {
  return new InputRule({
    find,
    handler({ state, range, match }) {
      const { $from } = state.tr.selection;
      if (!isA($from.parent, ...within) || range.from !== $from.start()) return null;
      const tr = state.tr.delete(range.from, range.to);
      return convert(tr, match, state.schema) === false ? null : undefined;
    },
  });
}

const becomes =
  (name: NodeName, attrs: (match: RegExpMatchArray) => Attrs): Conversion =>
  (tr, match, schema) => {
    const { from, $from } = tr.selection;
    const type = nodeType(schema, name);
    if (!type.validContent($from.parent.content)) return false;
    return tr.setBlockType(from, from, type, attrs(match));
  };

const insertsAbove =
  (name: NodeName, select = false): Conversion =>
  (tr, _match, schema) => {
    const pos = tr.selection.$from.before();
    tr.insert(pos, nodeType(schema, name).create());
    if (select) tr.setSelection(NodeSelection.create(tr.doc, pos));
  };

const quotes: Conversion = (tr, _match, schema) => {
  const range = selectedBlocks(tr);
  return range ? tr.wrap(range, [{ type: nodeType(schema, "blockquote") }]) : false;
};

const makesCallout: Conversion = (tr, match, schema) => {
  const { $from } = tr.selection;
  const type = nodeType(schema, "callout");
  const attrs = { kind: match[1] };
  if (isA($from.node(-1), "blockquote", "callout") && $from.index(-1) === 0) {
    return tr.setNodeMarkup($from.before(-1), type, attrs);
  }
  const range = selectedBlocks(tr);
  return range ? tr.wrap(range, [{ type, attrs }]) : false;
};

const linkRule = new InputRule({
  find: /(?<!!)\[([^[\]]+)\]\(([^\s()]+)\)$/,
  handler({ state: { tr, schema }, range, match: [, label = "", href] }) {
    const end = range.from + label.length;
    tr.delete(end + 1, range.to).delete(range.from, range.from + 1);
    tr.addMark(range.from, end, markType(schema, "link").create({ href }));
  },
});

/** It waits for the space after it, and wants no digit first, so that prices stay prices. */
const formulaRule = new InputRule({
  find: /(?<=^|\s)\$([^\s$\d](?:[^$]*[^\s$])?)\$ $/,
  handler({ state: { tr, schema }, range, match: [, latex] }) {
    const formula = nodeType(schema, "inlineMath").create({ latex });
    tr.replaceWith(range.from, range.to, [formula, schema.text(" ")]);
  },
});

const displayFormulaRule = new InputRule({
  find: /(?<=^|\s)\$\$([^$]*[^\s$][^$]*)\$\$$/,
  handler({ state: { tr, schema }, range, match: [, latex = ""] }) {
    const $start = tr.doc.resolve(range.from);
    const isAlone =
      isA($start.parent, "paragraph") && range.to - range.from === $start.parent.content.size;
    tr.delete(range.from, range.to);
    if (isAlone)
      tr.insert($start.before(), nodeType(schema, "blockMath").create({ latex: latex.trim() }));
    else tr.insert(range.from, nodeType(schema, "inlineMath").create({ latex, display: true }));
  },
});

const boldItalicRule = new InputRule({
  find: /(?<=^|[\s('’‘«“"])\*\*\*[^\s*](?:[^*]*[^\s*])?\*\*\*$/,
  handler({ state: { tr, schema }, range: { from, to } }) {
    tr.delete(to - 3, to).delete(from, from + 3);
    const marks = [markType(schema, "bold"), markType(schema, "italic")];
    for (const type of marks) tr.addMark(from, to - 6, type.create());
    for (const type of marks) tr.removeStoredMark(type);
  },
});

/** A web address, and the punctuation of the sentence around it. */
const ADDRESS = /(?<=^|[\s(])(https?:\/\/[^\s<>]*[\p{L}\d/=#_-])[.,;:!?)]*\s$/u;

/** Links the address that ends at `end`, unless it is linked already or opens a parenthesis. */
function linkAddress(tr: Transaction, end: number, [whole, href = ""]: RegExpMatchArray): boolean {
  const from = end - whole.length + 1;
  const type = markType(tr.doc.type.schema, "link");
  if (href.includes("(") || tr.doc.rangeHasMark(from, end, type)) return false;
  tr.addMark(from, from + href.length, type.create({ href }));
  return true;
}

const addressRule = new InputRule({
  find: ADDRESS,
  handler: ({ state: { tr }, range, match }) =>
    match[0].endsWith(" ") && linkAddress(tr, range.to - 1, match) ? undefined : null,
});

/** Enter ends an address as a space does. */
export const linkAddressAtLineEnd = atLineEnd((tr, line) => {
  const match = ADDRESS.exec(line);
  if (match) linkAddress(tr, tr.selection.from, match);
});

const MARK_DELIMITERS: [MarkName, string][] = [
  ["bold", "**"],
  ["bold", "__"],
  ["italic", "*"],
  ["italic", "_"],
  ["strike", "~~"],
  ["highlight", "=="],
  ["code", "`"],
];

function markRule(schema: Schema, name: MarkName, delimiter: string): InputRule {
  const fence = delimiter.replaceAll("*", "\\*");
  const sign = delimiter[0];
  const words = `[^\\s${sign}](?:[^${sign}]*[^\\s${sign}])?`;
  const find = new RegExp(`(?<=^|[\\s('’‘«“"])${fence}(${words})${fence}$`);
  return markInputRule({ find, type: markType(schema, name) });
}

export const markdownShortcuts = (schema: Schema): InputRule[] => [
  blockRule(
    /^(#{1,6}) $/,
    becomes("heading", (match) => ({ level: match[1]?.length })),
    ["paragraph", "heading"],
  ),
  blockRule(
    /^(?:```|~~~)([\w+#-]*)\s$/,
    becomes("codeBlock", (match) => ({ language: match[1] || null })),
  ),
  blockRule(/^> $/, quotes),
  blockRule(/^\[!(NOTE|TIP|IMPORTANT|WARNING|CAUTION)\]\s$/i, makesCallout),
  blockRule(/^[-+*] $/, (tr) => wrapInList(tr, "bulletList")),
  blockRule(/^(\d{1,3})[.)] $/, (tr, match) =>
    wrapInList(tr, "orderedList", { start: Number(match[1]) }),
  ),
  blockRule(/^\[([ x]?)\] $/i, (tr, match) => makeTask(tr, !!match[1]?.trim())),
  blockRule(/^(?:---|(?:\*\*\*|___)\s)$/, insertsAbove("horizontalRule")),
  blockRule(/^\[TOC\]$/, insertsAbove("tableOfContents")),
  blockRule(/^\$\$\s$/, insertsAbove("blockMath", true)),
  linkRule,
  addressRule,
  displayFormulaRule,
  formulaRule,
  boldItalicRule,
  ...MARK_DELIMITERS.map(([name, delimiter]) => markRule(schema, name, delimiter)),
];
