import type { TokenizerExtension } from "marked";

export interface FormulaToken {
  type: "formula";
  raw: string;
  latex: string;
  display: boolean;
}

/** Models write `\[ \]` and `\( \)` as often as dollars. `$2 to $3` stays text. */
const DISPLAYED = /^(?:\$\$([^`]+?)\$\$|\\\[(\s[^`]+?)\\\])/;
const INLINE = /^(?:\$(?!\s)([^$`\n]+)(?<!\s)\$(?!\w)|\\\(([^`\n]+?)\\\))/;

function formula(pattern: RegExp, source: string): FormulaToken | undefined {
  const found = pattern.exec(source);
  const latex = found?.[1] ?? found?.[2];
  if (!found || !latex) return undefined;
  return { type: "formula", raw: found[0], latex: latex.trim(), display: pattern === DISPLAYED };
}

export const FORMULAS: TokenizerExtension[] = [
  { name: "formula", level: "block", tokenizer: (source) => formula(DISPLAYED, source) },
  {
    name: "formula",
    level: "inline",
    start: (source) => source.search(/\$|\\[([]/),
    tokenizer: (source) => formula(DISPLAYED, source) ?? formula(INLINE, source),
  },
];
