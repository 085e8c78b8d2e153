/** What differs between two runs of blocks: which blocks, and which words in them. */

import type { Node } from "@tiptap/pm/model";
import { StepMap } from "@tiptap/pm/transform";
import { simpleDiffArray } from "lib0/diff";
import { diff } from "lib0/diff/patience";
import { sizeOf } from "../../core/editing/changeMap";
import { formatting, isRestyled, isWordy, type Token, tokensOf } from "./tokens";

/** The items from `start` to just before `stop`. */
export interface Range {
  start: number;
  stop: number;
}

/** A range of the old items, and the range of the new ones that takes its place. */
export interface Hunk extends Range {
  newStart: number;
  newStop: number;
  /** The same letters, formatted otherwise. */
  restyled?: true;
}

export const overlap = (one: Range, other: Range) =>
  one.start < other.stop && other.start < one.stop;

export const growth = (hunk: Hunk) => hunk.newStop - hunk.newStart - (hunk.stop - hunk.start);

const shifted = (hunk: Hunk, by: number, newBy: number): Hunk => ({
  ...hunk,
  start: hunk.start + by,
  stop: hunk.stop + by,
  newStart: hunk.newStart + newBy,
  newStop: hunk.newStop + newBy,
});

function hunksOf(old: string[], fresh: string[]): Hunk[] {
  let drift = 0;
  return diff(old, fresh).flatMap(({ index, remove, insert }) => {
    const newStart = index + drift;
    drift += insert.length - remove.length;
    // What is repeated in the whole may be unique in a part.
    const isPart = remove.length < old.length && remove.length > 1 && insert.length > 1;
    const whole = { start: 0, stop: remove.length, newStart: 0, newStop: insert.length };
    return (isPart ? hunksOf(remove, insert) : [whole]).map((it) => shifted(it, index, newStart));
  });
}

const signatures = new WeakMap<Node, string>();

/** Gives a text that is equal for blocks that differ by their anchors at most. */
export function signature(block: Node): string {
  let found = signatures.get(block);
  if (found === undefined) {
    let style = "";
    const parts = tokensOf([block]).map(({ key, node }, at, all) => {
      const last = style;
      if (node !== all[at - 1]?.node) style = JSON.stringify(formatting(node));
      return style === last ? key : `\0${style}${key}`;
    });
    found = parts.join("");
    signatures.set(block, found);
  }
  return found;
}

/** Changed blocks that are merely neighbours are changes of their own. */
function parted(whole: Hunk, old: readonly Node[], fresh: readonly Node[]): Hunk[] {
  const was = old.slice(whole.start, whole.stop);
  const is = fresh.slice(whole.newStart, whole.newStop);
  if (was.length < 2 || is.length < 2) return [whole];
  const changes = changedTokens(tokensOf(was), tokensOf(is));
  const ends = (blocks: Node[]) => {
    let pos = 0;
    return blocks.slice(0, -1).map(({ nodeSize }) => {
      pos += nodeSize;
      return pos;
    });
  };
  const newEnds = ends(is);
  const parts = [{ ...whole }];
  ends(was).forEach((end, at) => {
    const earlier = changes.filter(({ start }) => start < end);
    const newAt = newEnds.indexOf(earlier.reduce((pos, each) => pos + growth(each), end));
    if (newAt < 0 || earlier.some(({ stop }) => stop >= end)) return;
    const start = whole.start + at + 1;
    const newStart = whole.newStart + newAt + 1;
    Object.assign(parts.at(-1) as Hunk, { stop: start, newStop: newStart });
    parts.push({ ...whole, start, newStart });
  });
  const text = (blocks: readonly Node[], from: number, to: number) =>
    blocks.slice(from, to).map(signature).join();
  return parts.filter(
    (it) => text(old, it.start, it.stop) !== text(fresh, it.newStart, it.newStop),
  );
}

/**
 * Compares blocks, by index. New blocks go with the old one beside them, so no hunk is empty on the
 * old side.
 */
export function changedBlocks(old: readonly Node[], fresh: readonly Node[]): Hunk[] {
  const { index, remove, insert } = simpleDiffArray(old as Node[], fresh as Node[]);
  const hunks: Hunk[] = [];
  for (const found of hunksOf(
    old.slice(index, index + remove).map(signature),
    insert.map(signature),
  )) {
    const { start, stop, newStart, newStop } = shifted(found, index, index);
    const last = hunks.at(-1);
    if (start < stop) hunks.push(...parted({ start, stop, newStart, newStop }, old, fresh));
    else if (last?.stop === start) last.newStop = newStop;
    else if (start > 0) hunks.push({ start: start - 1, stop, newStart: newStart - 1, newStop });
    else hunks.push({ start, stop: 1, newStart, newStop: newStop + 1 });
  }
  return hunks;
}

/** Gives the words, and where each starts. Anything else is a word by itself. */
function wordsOf(tokens: Token[]) {
  const words: string[] = [];
  const starts: number[] = [];
  tokens.forEach((token, at) => {
    if (isWordy(token) && isWordy(tokens[at - 1])) words[words.length - 1] += token.key;
    else {
      words.push(token.key);
      starts.push(at);
    }
  });
  return { words, at: (word: number) => starts[word] ?? tokens.length };
}

const isReplacement = (hunk: Hunk) => hunk.start < hunk.stop && hunk.newStart < hunk.newStop;

/** Letters that are only added, or only removed, show as that. Otherwise whole words change. */
function tightened(hunk: Hunk, old: Token[], fresh: Token[]): Hunk {
  const { index, remove, insert } = simpleDiffArray(
    old.slice(hunk.start, hunk.stop),
    fresh.slice(hunk.newStart, hunk.newStop),
    (one, other) => one.key === other.key,
  );
  const cutsLetter = [...old.slice(hunk.start, hunk.stop), ...insert].some(({ key }) =>
    /^\p{Cs}$/u.test(key),
  );
  if ((remove > 0 && insert.length > 0) || cutsLetter) return hunk;
  const tight = { start: 0, stop: remove, newStart: 0, newStop: insert.length };
  return shifted(tight, hunk.start + index, hunk.newStart + index);
}

/** An item that comes or goes does so with its own start, and not with the next one's. */
function squared(hunk: Hunk, floor: number, old: Token[], fresh: Token[]): Hunk {
  const last = hunk.start === hunk.stop ? fresh[hunk.newStop - 1] : old[hunk.stop - 1];
  const slides =
    hunk.start > floor && last?.kind === "start" && last.key === old[hunk.start - 1]?.key;
  return slides && !isReplacement(hunk) ? squared(shifted(hunk, -1, -1), floor, old, fresh) : hunk;
}

/** Compares tokens word by word, and gives the hunks by position, in order. */
export function changedTokens(old: Token[], fresh: Token[]): Hunk[] {
  const was = wordsOf(old);
  const is = wordsOf(fresh);
  const hunks: Hunk[] = [];
  for (const { start, stop, newStart, newStop } of hunksOf(was.words, is.words)) {
    const words = {
      start: was.at(start),
      stop: was.at(stop),
      newStart: is.at(newStart),
      newStop: is.at(newStop),
    };
    const last = hunks.at(-1);
    const hunk = squared(tightened(words, old, fresh), last?.stop ?? 0, old, fresh);
    // Words with only a space between them go together, so that both versions can be read.
    const follows = last?.stop === hunk.start - 1 && old[last.stop]?.key === " ";
    if (follows && isReplacement(last) && isReplacement(hunk)) {
      Object.assign(last, { stop: hunk.stop, newStop: hunk.newStop });
    } else hunks.push(hunk);
  }
  return hunks;
}

/** Gives `changedTokens`, and the runs of letters whose formatting alone has changed. */
function withRestyled(old: Token[], fresh: Token[]): Hunk[] {
  const all: Hunk[] = [];
  let at = 0;
  let drift = 0;
  for (const hunk of [...changedTokens(old, fresh), null]) {
    for (; at < (hunk?.start ?? old.length); at++) {
      if (!isRestyled(old[at] as Token, fresh[at + drift] as Token)) continue;
      const last = all.at(-1);
      const edge = { stop: at + 1, newStop: at + drift + 1 };
      if (last?.restyled && last.stop === at) Object.assign(last, edge);
      else all.push({ start: at, newStart: at + drift, ...edge, restyled: true });
    }
    if (!hunk) break;
    all.push(hunk);
    at = hunk.stop;
    drift = hunk.newStop - hunk.stop;
  }
  return all;
}

export interface Difference extends Hunk {
  removed: Token[];
  added: Token[];
}

/** Lists what differs between two runs of blocks, by position from the first block. */
export function differences(old: readonly Node[], fresh: readonly Node[]): Difference[] {
  let index = 0;
  let pos = 0;
  let drift = 0;
  return changedBlocks(old, fresh).flatMap(({ start, stop, newStart, newStop }) => {
    pos += sizeOf(old.slice(index, start));
    index = start;
    const was = tokensOf(old.slice(start, stop));
    const is = tokensOf(fresh.slice(newStart, newStop));
    const found = withRestyled(was, is).map((hunk) => ({
      ...shifted(hunk, pos, pos + drift),
      removed: was.slice(hunk.start, hunk.stop),
      added: is.slice(hunk.newStart, hunk.newStop),
    }));
    drift += is.length - was.length;
    return found;
  });
}

export const mapOf = (found: Difference[]) =>
  new StepMap(
    found.flatMap((it) => (it.restyled ? [] : [it.start, it.removed.length, it.added.length])),
  );
