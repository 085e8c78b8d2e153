/** Pasted text: whether it is meant as Markdown, and what it gives if it is not. */

import { Fragment, type ResolvedPos, Slice } from "@tiptap/pm/model";
import { nodeType } from "../../core/schema/types";

/** Signs that only someone who writes Markdown types. `2*3*4` and `snake_case` have none. */
const SYNTAX = [
  /^ {0,3}(#{1,6} +\S|```|~~~|\$\$ *$|\[TOC\] *$|\[[^[\]\n]+\]: +\S|> *\[!\w+\])/m,
  /^ {0,3}(={3,}|-{3,}|\*{3,}) *$/m,
  /^[ :-]*\|[ :|-]*$/m,
  /^ {0,3}[-+*] \[[ x]\] /im,
  /(?<![\p{L}\d*_])(\*{1,3}|_{1,3}|~~)[^\s*_~][^*_~]*(?<!\s)\1(?![\p{L}\d])/u,
  /\*\*[^\s*][^*]*\*\*|`[^`\n]+`|\]\([^\s()]|\]\[[^[\]\n]*\]|\[\^[^\s[\]]+\]/,
  /(?<![\w$])\$[^\s$\d][^$\n]*(?<!\s)\$(?!\w)/,
  /<\/(u|mark|sub|sup|strong|em|del|table|p)>|<img src=|<div style="page-break/,
];

/** Lists and quotes, which people also type in mail and notes. */
const MARKER = /^ {0,3}([-+*] +\S|\d{1,3}[.)] +\S|>)/m;

export type Dialect = "markdown" | "notes" | "plain";

export function dialectOf(text: string): Dialect {
  if (SYNTAX.some((sign) => sign.test(text))) return "markdown";
  return MARKER.test(text) ? "notes" : "plain";
}

/** Puts a blank line where a line back at the margin ends the list or the quote above it. */
export function withListsEnded(text: string): string {
  let listed = false;
  const lines = text.split("\n").map((line) => {
    const marked = MARKER.test(line);
    const ends = listed && !marked && /^\S/.test(line);
    listed = marked || (listed && /^\s/.test(line));
    return ends ? `\n${line}` : line;
  });
  return lines.join("\n");
}

/**
 * Turns plain text into paragraphs. A blank line starts a paragraph, any other line end is a break,
 * and every space stays.
 */
export function plainSlice(text: string, $at: ResolvedPos): Slice {
  const { schema } = $at.doc.type;
  const marks = $at.marks();
  const paragraphs = text
    .replace(/\r\n?/g, "\n")
    .split(/\n(?:[ \t]*\n)+|^\n|\n$/)
    .map((paragraph) => {
      const inlines = (paragraph.match(/\n|[^\n]+/g) ?? []).map((part) =>
        part === "\n" ? nodeType(schema, "hardBreak").create() : schema.text(part, marks),
      );
      return nodeType(schema, "paragraph").create(null, inlines);
    });
  return new Slice(Fragment.from(paragraphs), 1, 1);
}
