/** Markdown's syntax, turned into structure as it is typed. */

import { InputRule, markInputRule } from "@tiptap/core";
import type { Attrs, Schema } from "@tiptap/pm/model";
import { NodeSelection, type Transaction } from "@tiptap/pm/state";
import type { MarkName, NodeName } from "../schema/declaration";
import { isA, markType, nodeType } from "../schema/types";
import { selectedBlocks } from "./blocks";
import { makeTask, wrapInList } from "./lists";

type Conversion = (tr: Transaction, match: RegExpMatchArray, schema: Schema) => unknown;

/** A marker at the start of a paragraph. It stays as text if `convert` returns false. */
function blockRule(find: RegExp, convert: Conversion): InputRule {
  return new InputRule({
    find,
    handler({ state, range, match }) {
      const { $from } = state.tr.selection;
      if (!isA($from.parent, "paragraph") || range.from !== $from.start()) return null;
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
  if (!isA($from.node(-1), "blockquote") || $from.index(-1) > 0) return false;
  return tr.setNodeMarkup($from.before(-1), nodeType(schema, "callout"), { kind: match[1] });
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
  const [fence, sign] = [delimiter.replaceAll("*", "\\*"), delimiter[0]];
  const words = `[^\\s${sign}](?:[^${sign}]*[^\\s${sign}])?`;
  const find = new RegExp(`(?<=^|[\\s('’«"])${fence}(${words})${fence}$`);
  return markInputRule({ find, type: markType(schema, name) });
}

export const markdownShortcuts = (schema: Schema): InputRule[] => [
  blockRule(
    /^(#{1,6}) $/,
    becomes("heading", (match) => ({ level: match[1]?.length })),
  ),
  blockRule(
    /^```([\w+#-]*)\s$/,
    becomes("codeBlock", (match) => ({ language: match[1] || null })),
  ),
  blockRule(/^> $/, quotes),
  blockRule(/^\[!(NOTE|TIP|IMPORTANT|WARNING|CAUTION)\]\s$/i, makesCallout),
  blockRule(/^[-+*] $/, (tr) => wrapInList(tr, "bulletList")),
  blockRule(/^(\d{1,3})\. $/, (tr, match) =>
    wrapInList(tr, "orderedList", { start: Number(match[1]) }),
  ),
  blockRule(/^\[([ x]?)\] $/i, (tr, match) => makeTask(tr, !!match[1]?.trim())),
  blockRule(/^---$/, insertsAbove("horizontalRule")),
  blockRule(/^\[TOC\]$/, insertsAbove("tableOfContents")),
  blockRule(/^\$\$\s$/, insertsAbove("blockMath", true)),
  linkRule,
  formulaRule,
  ...MARK_DELIMITERS.map(([name, delimiter]) => markRule(schema, name, delimiter)),
];
