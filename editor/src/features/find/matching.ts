import type { Node } from "@tiptap/pm/model";
import type { Transaction } from "@tiptap/pm/state";
import type { Span } from "../../core/editing/changeMap";
import { marksOf } from "../../core/schema/keptMarks";
import { isA } from "../../core/schema/types";

export interface Options {
  matchCase: boolean;
  wholeWord: boolean;
  matchAccents: boolean;
}

/** What typography puts in, and what the keyboard would type to find it. */
const TYPED_AS: Record<string, string> = {
  "\u00a0": " ",
  "\u202f": " ",
  "’": "'",
  "‘": "'",
  "“": '"',
  "”": '"',
  "…": "...",
  ς: "σ",
};
const LIGATURES: Record<string, string> = { œ: "oe", Œ: "OE", æ: "ae", Æ: "AE" };
const IN_WORD = /[\p{L}\p{N}\p{M}]/u;

/**
 * Gives the text as it is compared, and for each of its characters the offset that it came from.
 */
function folded(text: string, { matchCase, matchAccents }: Options) {
  let result = "";
  const origins: number[] = [];
  for (const { 0: letter, index } of text.matchAll(/\P{M}\p{M}*|\p{M}+/gu)) {
    let form = matchCase ? letter : letter.toLowerCase();
    if (letter > "\x7f" || letter.length > 1) {
      form =
        TYPED_AS[form] ??
        (matchAccents
          ? form.normalize()
          : (LIGATURES[form] ?? form.normalize("NFD").replace(/[\u0300-\u036f]/g, "")));
    }
    result += form;
    while (origins.length < result.length) origins.push(index);
  }
  return { result, origins: [...origins, text.length] };
}

const leafText = (leaf: Node) => (isA(leaf, "softBreak") ? " " : "\ufffc");

/**
 * Gives a function that finds the matches in a document. It reads only blocks that are new to it.
 */
export function finder(options: Options): (doc: Node, query: string) => Span[] {
  const blocks = new WeakMap<Node, ReturnType<typeof folded>>();
  return (doc, query) => {
    const wanted = folded(query, options).result;
    const matches: Span[] = [];
    if (!wanted) return matches;
    doc.descendants((block, pos) => {
      if (!block.isTextblock || isA(block, "frontMatter")) return !block.isTextblock;
      const text =
        blocks.get(block) ??
        folded(block.textBetween(0, block.content.size, "", leafText), options);
      blocks.set(block, text);
      const { result, origins } = text;
      const splitsLetter = (at: number) => origins[at] === origins[at - 1];
      for (let at = result.indexOf(wanted); at >= 0; ) {
        const end = at + wanted.length;
        const isInWord =
          options.wholeWord && IN_WORD.test(result.charAt(at - 1) + result.charAt(end));
        const isMatch = !isInWord && !splitsLetter(at) && !splitsLetter(end);
        if (isMatch)
          matches.push({
            from: pos + 1 + (origins[at] as number),
            to: pos + 1 + (origins[end] as number),
          });
        at = result.indexOf(wanted, isMatch ? end : at + 1);
      }
      return false;
    });
    return matches;
  };
}

/**
 * Replaces these matches with `text`. Each replacement takes the formatting of the first character
 * that it replaces.
 */
export function replaceMatches(tr: Transaction, matches: Span[], text: string): Transaction {
  for (const { from, to } of matches.toReversed()) {
    const marks = marksOf(tr.doc.resolve(from).nodeAfter as Node);
    tr.replaceWith(from, to, text ? tr.doc.type.schema.text(text, marks) : []);
  }
  return tr;
}
