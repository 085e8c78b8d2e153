/** What differs between two plain texts, word by word. */

import { simpleDiffArray } from "lib0/diff";
import { diff } from "lib0/diff/patience";

/** Chinese and Japanese have no spaces, so each of their characters counts as a word. */
export const LETTER = /(?![\u3040-\u30ff\u3400-\u9fff])[\p{L}\p{M}\p{N}]/u;
const WORD = new RegExp(`(?:${LETTER.source})+|.`, "gsu");

/** The old words from `index` on were `remove`, and `insert` takes their place. */
export interface WordChange {
  index: number;
  remove: string[];
  insert: string[];
}

/** Cuts a text into words. Each space and each sign counts as one. */
export const wordsOf = (text: string): string[] => text.match(WORD) ?? [];

/** Gives the signs and spaces of one side keys of their own, so that only words are matched. */
const lettersOnly = (words: string[], side: string) =>
  words.map((word) => (LETTER.test(word) ? word : `\0${side}`));

/** Lists the changes in order. The words that both texts start with are never part of one. */
export function wordChanges(old: string[], fresh: string[]): WordChange[] {
  const { index, remove, insert } = simpleDiffArray(old, fresh);
  const removed = old.slice(index, index + remove);
  const byWords = diff(lettersOnly(removed, "old"), lettersOnly(insert, "fresh"));
  const hasCommonWord = byWords.every((run) => run.remove.length < remove);
  let drift = 0;
  return (hasCommonWord ? byWords : diff(removed, insert)).flatMap((run) => {
    const was = removed.slice(run.index, run.index + run.remove.length);
    const is = insert.slice(run.index + drift, run.index + drift + run.insert.length);
    drift += is.length - was.length;
    // What is repeated in the whole may be unique in a part, and so be matched there.
    const isPart = was.length < remove;
    const parts = isPart ? wordChanges(was, is) : [{ index: 0, remove: was, insert: is }];
    return parts.map((part) => ({ ...part, index: index + run.index + part.index }));
  });
}
