/** The three-way merge of a text that is stored as one value, such as a field or a caption. */

import { LETTER, wordChanges, wordsOf } from "./wordChanges";

const ENDS_WITH_LETTER = new RegExp(`${LETTER.source}$`, "u");
const STARTS_WITH_LETTER = new RegExp(`^${LETTER.source}`, "u");

/** What one person did, by the index of each word of the text that they started from. */
interface Side {
  removed: Set<number>;
  addedBefore: Map<number, string[]>;
}

function sideOf(base: string[], text: string): Side {
  const side: Side = { removed: new Set(), addedBefore: new Map() };
  for (const { index, remove, insert } of wordChanges(base, wordsOf(text))) {
    for (const offset of remove.keys()) side.removed.add(index + offset);
    side.addedBefore.set(index, [...(side.addedBefore.get(index) ?? []), ...insert]);
  }
  return side;
}

/** Says whether `whole` has all the words of `part`, in order. Spaces alone are never found. */
function includes(whole: string[], part: string[]): boolean {
  let found = 0;
  for (const word of whole) if (word === part[found]) found++;
  return found === part.length && part.join("").trim() !== "";
}

/** Orders what both added before one word. What one of them merged earlier is not added twice. */
function additions(ours: Side, theirs: Side, index: number): string[][] {
  const own = ours.addedBefore.get(index) ?? [];
  const other = theirs.addedBefore.get(index) ?? [];
  if (includes(other, own)) return [other];
  if (includes(own, other)) return [own];
  const replacesWord = ours.removed.has(index) && !theirs.removed.has(index);
  return replacesWord ? [other, own] : [own, other];
}

/**
 * Returns `base` with the changes of both sides. No word that either side added is dropped: where
 * both replaced the same word, both new words stay, ours first.
 */
export function mergeText(base: string, ours: string, theirs: string): string {
  if (ours === base || ours === theirs) return theirs;
  if (theirs === base) return ours;
  const words = wordsOf(base);
  const own = sideOf(words, ours);
  const other = sideOf(words, theirs);
  const merged: string[] = [];
  for (let index = 0; index <= words.length; index++) {
    merged.push(...additions(own, other, index).flat());
    const isKept = !own.removed.has(index) && !other.removed.has(index);
    if (isKept) merged.push(...words.slice(index, index + 1));
  }
  const runsOn = (word: string, index: number) =>
    STARTS_WITH_LETTER.test(word) && ENDS_WITH_LETTER.test(merged[index - 1] ?? "");
  return merged.map((word, index) => (runsOn(word, index) ? ` ${word}` : word)).join("");
}

/** Says whether `ours` adds words to `base`, and `theirs` has them all, wherever they stand. */
export function hasAdditions(base: string, ours: string, theirs: string): boolean {
  const count = (text: string, word: string) => wordsOf(text).filter((it) => it === word).length;
  const isAdded = (word: string) => LETTER.test(word) && count(ours, word) > count(base, word);
  const added = [...new Set(wordsOf(ours))].filter(isAdded);
  return added.length > 0 && added.every((word) => count(theirs, word) >= count(ours, word));
}
