import type { Node } from "@tiptap/pm/model";
import type { Selection } from "@tiptap/pm/state";
import { isA } from "../../core/schema/types";

export interface Count {
  words: number;
  /** With spaces, and without the ends of paragraphs. */
  characters: number;
}

/** Chinese and Japanese have no spaces: each sign counts, as in word processors. */
const WORD =
  /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]|[\p{L}\p{N}][^\s\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]*/gu;
const CHARACTER = /[^\n\p{M}]/gu;

const leafText = (leaf: Node) => (isA(leaf, "softBreak") ? " " : "\n");
const countsByBlock = new WeakMap<Node, Count>();

function countIn(block: Node, from: number, to: number): Count {
  const text = block.textBetween(from, to, "\n", leafText);
  return { words: text.match(WORD)?.length ?? 0, characters: text.match(CHARACTER)?.length ?? 0 };
}

/**
 * Counts the selection, or with none the whole text. Only a changed or a cut block is read again.
 */
export function count(doc: Node, selection?: Selection): Count {
  const total = { words: 0, characters: 0 };
  const spans = selection?.ranges.map(({ $from, $to }) => [$from.pos, $to.pos] as const);
  for (const [from, to] of spans ?? [[0, doc.content.size]]) {
    doc.nodesBetween(from, to, (block, pos) => {
      if (isA(block, "frontMatter")) return false;
      const { size } = block.content;
      const start = Math.max(0, from - pos - 1);
      const end = Math.min(size, to - pos - 1);
      const isWhole = end - start === size;
      const part = (isWhole && countsByBlock.get(block)) || countIn(block, start, end);
      if (isWhole) countsByBlock.set(block, part);
      total.words += part.words;
      total.characters += part.characters;
      return false;
    });
  }
  return total;
}
