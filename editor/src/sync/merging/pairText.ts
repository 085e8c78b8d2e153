/**
 * Finds where text went. The CRDT cannot move anything: to split, join, move or retype a block, the
 * editor deletes its text and writes a copy. So text that kept its ids is paired by them, and the
 * rest by what it says.
 */

import { diff } from "lib0/diff/patience";
import type { Line, Pairs, Side } from "./pairs";
import { asText, isLine, type Token } from "./tokens";
import { TYPED_ATTRIBUTES } from "./typedAttributes";

/** A run of so many equal tokens is a copy, and no coincidence. */
const TELLING_LENGTH = 16;
/** So many letters at the end of two lines are enough. */
const TELLING_ENDING = 7;
const MOST_CANDIDATES = 32;
const MOST_COMPARISONS = 40_000;
/** Chinese and Japanese have no spaces, so each of their characters counts as a word. */
const WORD_CHARACTER = /^(?![\u3040-\u30ff\u3400-\u9fff])[\p{L}\p{N}\p{M}]$/u;

/**
 * Pairs the characters and the inline nodes, from the surest evidence to the weakest. A copy that
 * could be of two texts is taken for one that is not `unwanted`.
 */
export function pairText(pairs: Pairs, unwanted: (token: Token) => boolean): void {
  for (const line of pairs.earlier.lines) pairByIds(pairs, surelyKept(pairs, line));
  const doubtful = unwantedTwins(pairs.earlier, unwanted);
  if (doubtful.length > 0) pairs.without(doubtful, () => pairCopies(pairs));
  pairCopies(pairs);
  for (const { content } of pairs.earlier.lines) pairByIds(pairs, content);
  pairRewordedNodes(pairs);
}

function pairCopies(pairs: Pairs): void {
  pairLongRuns(pairs);
  pairEqualLines(pairs);
  pairGaps(pairs);
  // Twice, since a line that was split or joined has two partners.
  pairSimilarLines(pairs);
  pairSimilarLines(pairs);
  pairEndings(pairs);
}

/** Gives the unwanted tokens of each line, if most of their words also stand in the wanted text. */
function unwantedTwins(side: Side, unwanted: (token: Token) => boolean): number[] {
  const parts = side.lines.map(({ content }) => ({
    gone: content.filter((index) => unwanted(side.token(index))),
    kept: content.filter((index) => !unwanted(side.token(index))),
  }));
  if (parts.every(({ gone }) => gone.length === 0)) return [];
  const words = new Set(parts.flatMap(({ kept }) => wordsOf(side, kept).map(side.textOf)));
  return parts.flatMap(({ gone, kept }) => {
    if (gone.length < TELLING_LENGTH && kept.length > 0) return [];
    const doubled = wordsOf(side, gone).filter((word) => words.has(side.textOf(word)));
    return 2 * weight(side, doubled.flat()) > weight(side, gone) ? gone : [];
  });
}

function pairByIds(pairs: Pairs, indexes: number[]): void {
  for (const index of indexes) pairs.add(index, pairs.sameId(index));
}

/**
 * The tokens of a line whose ids can be trusted. When one text is written over another, it keeps
 * the ids of any letters that the two happen to share.
 */
function surelyKept(pairs: Pairs, { start, content }: Line): number[] {
  if (pairs.earlier.token(start).kind === "untouched") return [start];
  const isKept = (index: number) => pairs.sameId(index) >= 0;
  const kept = content.filter(isKept);
  if (kept.length === 0) return kept;
  const successor = pairs.later.lineOf(pairs.sameId(start)).content;
  if (kept.length === successor.length) return kept;
  const isWhole = (word: number[]) =>
    word.every(
      (index, at) => isKept(index) && pairs.sameId(index) - at === pairs.sameId(word[0] as number),
    );
  const words = wordsOf(pairs.earlier, content).filter(isWhole);
  const smaller = Math.min(weight(pairs.earlier, content), weight(pairs.later, successor));
  const isMostlyKept = 2 * weight(pairs.earlier, words.flat()) > smaller;
  return isMostlyKept || kept.length === content.length ? words.flat() : [];
}

function pairLongRuns(pairs: Pairs): void {
  const { earlier, later } = pairs;
  const places = new Map<string, number[]>();
  earlier.tokens.forEach((_, index) => {
    const opening = openingAt(earlier, index);
    if (opening) places.get(opening)?.push(index) ?? places.set(opening, [index]);
  });
  const lengthFrom = (from: number, to: number) => {
    let length = 0;
    while (areTwins(pairs, from + length, to + length)) length++;
    return length;
  };
  for (let to = 0; to < later.tokens.length; to++) {
    const candidates = places.get(openingAt(later, to)) ?? [];
    while (candidates.length > 0 && !earlier.isFree(candidates[0] as number)) candidates.shift();
    const lengths = candidates.slice(0, MOST_CANDIDATES).map((from) => lengthFrom(from, to));
    const length = Math.max(0, ...lengths);
    if (length < TELLING_LENGTH) continue;
    const from = candidates[lengths.indexOf(length)] as number;
    const run = Array.from({ length }, (_, offset) => offset).filter(
      (offset) => !isLine(earlier.token(from + offset)),
    );
    for (const offset of withoutCutWords(pairs, run, from, to))
      pairs.add(from + offset, to + offset);
    to += length - 1;
  }
}

/** Gives the text of the shortest telling run from here, or "" if part of it is paired already. */
function openingAt(side: Side, start: number): string {
  let text = "";
  for (let index = start; index < start + TELLING_LENGTH; index++) {
    if (!side.isFree(index)) return "";
    text += side.token(index).text;
  }
  return text;
}

function areTwins({ earlier, later }: Pairs, from: number, to: number): boolean {
  return (
    earlier.isFree(from) && later.isFree(to) && earlier.token(from).text === later.token(to).text
  );
}

/** A run may start or end with the letters that two different words happen to share. */
function withoutCutWords({ earlier, later }: Pairs, run: number[], from: number, to: number) {
  const isFreeLetter = (side: Side, index: number) => side.isFree(index) && isLetter(side, index);
  const goesOn = (offset: number) =>
    isFreeLetter(earlier, from + offset) && isFreeLetter(later, to + offset);
  const first = run[0] ?? 0;
  const last = run.at(-1) ?? 0;
  let start = first;
  let stop = last + 1;
  if (goesOn(first - 1)) while (start < stop && goesOn(start)) start++;
  if (goesOn(last + 1)) while (start < stop && goesOn(stop - 1)) stop--;
  return run.filter((offset) => start <= offset && offset < stop);
}

function pairEqualLines(pairs: Pairs): void {
  const freeLines = (side: Side) =>
    side.lines.filter(({ content }) => content.length > 0 && content.every(side.isFree));
  const byText = new Map<string, Line[]>();
  for (const line of freeLines(pairs.earlier).reverse()) {
    const text = pairs.earlier.textOf(line.content);
    byText.get(text)?.push(line) ?? byText.set(text, [line]);
  }
  for (const { content } of freeLines(pairs.later)) {
    pairs.addAll(byText.get(pairs.later.textOf(content))?.pop()?.content ?? [], content);
  }
}

/** Pairs what was rewritten in place: the text that follows, or leads to, two paired tokens. */
function pairGaps(pairs: Pairs): void {
  const { earlier, later } = pairs;
  const gap = (side: Side, from: number, step: 1 | -1) => {
    const found = [];
    for (let index = from + step; side.isFree(index); index += step) {
      if (!isLine(side.token(index))) found.push(index);
    }
    return step > 0 ? found : found.reverse();
  };
  const pairBeside = (from: number, to: number, step: 1 | -1) =>
    pairAlike(pairs, gap(earlier, from, step), gap(later, to, step));
  const paired = [...earlier.partners.entries()].filter(([, to]) => to >= 0);
  pairBeside(-1, -1, 1);
  for (const [from, to] of paired) pairBeside(from, to, 1);
  for (const [from, to] of paired) pairBeside(from, to, -1);
  pairBeside(earlier.tokens.length, later.tokens.length, -1);
  for (const line of earlier.lines) pairLastSigns(pairs, line);
}

/** Pairs the punctuation that ends a line, which says too little to be recognised by itself. */
function pairLastSigns(pairs: Pairs, { content }: Line): void {
  const { earlier, later } = pairs;
  const lastPaired = content.findLast((index) => earlier.partner(index) >= 0);
  if (lastPaired === undefined) return;
  const other = later.lineOf(earlier.partner(lastPaired)).content;
  for (let back = 1; back <= Math.min(content.length, other.length); back++) {
    const from = content.at(-back) as number;
    const to = other.at(-back) as number;
    if (isLetter(earlier, from) || !areTwins(pairs, from, to)) return;
    pairs.add(from, to);
  }
}

/** Pairs a short line that was both moved and changed. */
function pairSimilarLines(pairs: Pairs): void {
  const leftovers = (side: Side) =>
    side.lines.flatMap(({ content }) => {
      const free = content.filter(side.isFree);
      const words = new Set(wordsOf(side, free).map(side.textOf));
      words.delete(" ");
      return words.size > 0 ? { free, words, isWhole: free.length === content.length } : [];
    });
  const vanished = leftovers(pairs.earlier);
  const fresh = leftovers(pairs.later);
  if (vanished.length * fresh.length > MOST_COMPARISONS) return;
  const candidates = vanished.flatMap((from) =>
    fresh.flatMap((to) => {
      const shared = [...from.words].filter((word) => to.words.has(word)).length;
      // A join may have run the only word of a line into another.
      const couldFit = 2 * (shared + 1) >= Math.min(from.words.size, to.words.size);
      return couldFit && (from.isWhole || to.isWhole) ? { from, to, shared } : [];
    }),
  );
  for (const { from, to } of candidates.sort((one, other) => other.shared - one.shared)) {
    pairAlike(pairs, from.free.filter(pairs.earlier.isFree), to.free.filter(pairs.later.isFree));
  }
}

/** Pairs the last few words of a line, which a deletion or a paste has pushed into another. */
function pairEndings(pairs: Pairs): void {
  const { earlier, later } = pairs;
  const endings = (side: Side) =>
    side.lines.flatMap(({ content }) => {
      const free = content.slice(content.findLastIndex((index) => !side.isFree(index)) + 1);
      return weight(side, free) >= TELLING_ENDING ? [wordsOf(side, free).reverse()] : [];
    });
  const vanished = endings(earlier);
  const fresh = endings(later);
  if (vanished.length * fresh.length > MOST_COMPARISONS) return;
  for (const from of vanished) {
    for (const to of fresh) {
      const differs = (word: number[], at: number) =>
        earlier.textOf(word) !== later.textOf(to[at] ?? []);
      const count = from.some(differs) ? from.findIndex(differs) : from.length;
      const shared = from.slice(0, count).flat();
      const isTelling = weight(earlier, shared) >= TELLING_ENDING;
      if (isTelling) pairs.addAll(shared, to.slice(0, count).flat());
    }
  }
}

/** Pairs an image or a formula that was moved, and in whose caption or source someone typed. */
function pairRewordedNodes(pairs: Pairs): void {
  const leftovers = (side: Side) =>
    side.tokens.flatMap(({ shell }, index) => {
      const typed = shell && side.isFree(index) && TYPED_ATTRIBUTES[shell.name];
      if (!typed) return [];
      const words = typed.flatMap((name) => asText(shell.attrs[name]).match(/\S+/g) ?? []);
      return { index, shell, words };
    });
  const vanished = leftovers(pairs.earlier).filter(({ index }) => pairs.sameId(index) < 0);
  const fresh = leftovers(pairs.later).filter(({ shell }) => !pairs.earlier.indexes.has(shell.id));
  if (vanished.length * fresh.length > MOST_COMPARISONS) return;
  for (const from of vanished) {
    const isCopy = ({ index, shell, words }: (typeof fresh)[number]) => {
      if (shell.name !== from.shell.name || !pairs.later.isFree(index)) return false;
      if (shell.name === "image") return shell.attrs.src === from.shell.attrs.src;
      return 2 * from.words.filter((word) => words.includes(word)).length > from.words.length;
    };
    pairs.add(from.index, fresh.find(isCopy)?.index ?? -1);
  }
}

/** Pairs two texts if one holds the other, or else their common words if those are half of one. */
function pairAlike(pairs: Pairs, from: number[], to: number[]): void {
  if (from.length === 0 || to.length === 0) return;
  const { earlier, later } = pairs;
  const inLater = placeOf(earlier, from, later, to);
  const inEarlier = placeOf(later, to, earlier, from);
  if (inLater) pairs.addAll(from, inLater);
  else if (inEarlier) pairs.addAll(inEarlier, to);
  else {
    const common = commonWords(pairs, from, to);
    const smaller = Math.min(weight(earlier, from), weight(later, to));
    if (smaller > 0 && 2 * weight(earlier, common.from) >= smaller)
      pairs.addAll(common.from, common.to);
  }
}

/**
 * Says where `part` stands in `whole` without cutting a word, unless it is a line's start or end.
 */
function placeOf(side: Side, part: number[], other: Side, whole: number[]): number[] | null {
  if (part.length > whole.length || (part.length < whole.length && !weight(side, part)))
    return null;
  const cutsWord = (at: number) =>
    whole[at] === (whole[at - 1] ?? Number.NaN) + 1 &&
    isLetter(other, whole[at] as number) &&
    isLetter(other, whole[at - 1] as number);
  const isLongLine =
    part.length > 3 && part.length === side.lineOf(part[0] as number).content.length;
  for (let start = 0; start + part.length <= whole.length; start++) {
    const isTwin = (index: number, offset: number) =>
      side.token(index).text === other.token(whole[start + offset] as number).text;
    const cuts = Number(cutsWord(start)) + Number(cutsWord(start + part.length));
    if (cuts <= Number(isLongLine) && part.every(isTwin)) {
      return whole.slice(start, start + part.length);
    }
  }
  return null;
}

function commonWords({ earlier, later }: Pairs, from: number[], to: number[]) {
  const old = wordsOf(earlier, from);
  const fresh = wordsOf(later, to);
  const changes = diff(old.map(earlier.textOf), fresh.map(later.textOf));
  const common = { from: [] as number[], to: [] as number[] };
  let at = 0;
  let drift = 0;
  for (const { index, remove, insert } of [
    ...changes,
    { index: old.length, remove: [], insert: [] },
  ]) {
    for (; at < index; at++) {
      common.from.push(...(old[at] as number[]));
      common.to.push(...(fresh[at + drift] as number[]));
    }
    at += remove.length;
    drift += insert.length - remove.length;
  }
  return common;
}

export const isWordCharacter = (text: string) => WORD_CHARACTER.test(text);
const isLetter = (side: Side, index: number) => isWordCharacter(side.token(index).text);

/**
 * Says how much there is to recognise: spaces and punctuation are everywhere, and count for
 * nothing.
 */
const weight = (side: Side, indexes: number[]) =>
  indexes.filter((index) => /[\p{L}\p{N}\p{S}]/u.test(side.token(index).text)).length;

/** Runs of letters, and each other token alone. */
function wordsOf(side: Side, indexes: number[]): number[][] {
  const words: number[][] = [];
  for (const index of indexes) {
    const word = words.at(-1);
    const goesOn = word?.at(-1) === index - 1 && isLetter(side, index - 1) && isLetter(side, index);
    if (goesOn) word.push(index);
    else words.push([index]);
  }
  return words;
}
