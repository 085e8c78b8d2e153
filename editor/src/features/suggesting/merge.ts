/** The three-way merge that keeps a draft over a document that others are changing. */

import { Fragment, type Node } from "@tiptap/pm/model";
import {
  changedBlocks,
  changedTokens,
  growth,
  type Hunk,
  overlap,
  type Range,
} from "../review/differences";
import { blocksOf, isRestyled, isWordy, type Token, tokensOf } from "../review/tokens";

type Blocks = readonly Node[];

export const blocksIn = (doc: Node, { start, stop }: Range) => doc.children.slice(start, stop);

export const withBlocks = (doc: Node, { start, stop }: Range, blocks: Blocks): Node =>
  doc.copy(
    Fragment.from([...doc.children.slice(0, start), ...blocks, ...doc.children.slice(stop)]),
  );

/** Gives the range, grown until none of the others lies across its edge. */
export function widened(range: Range, others: Range[]): Range {
  const all = [range, ...others.filter((each) => overlap(each, range))];
  const start = Math.min(...all.map((each) => each.start));
  const stop = Math.max(...all.map((each) => each.stop));
  return stop - start > range.stop - range.start
    ? widened({ start, stop }, others)
    : { start, stop };
}

/** Says where a range of old blocks is among the new ones. */
export function moved(range: Range, hunks: Hunk[]): Range {
  const { start, stop } = widened(range, hunks);
  const shift = (index: number) =>
    hunks.reduce((sum, each) => sum + (each.stop <= index ? growth(each) : 0), index);
  return { start: shift(start), stop: shift(stop) };
}

/** Says for each token of the base what one side has made of it, and has put before it. */
function fates(base: Token[], side: Token[]) {
  const kept: (Token | undefined)[] = [];
  const added = new Map<number, Token[]>();
  let at = 0;
  let drift = 0;
  for (const hunk of [...changedTokens(base, side), null]) {
    for (; at < (hunk?.start ?? base.length); at++) kept[at] = side[at + drift];
    if (!hunk) break;
    added.set(at, [...(added.get(at) ?? []), ...side.slice(hunk.newStart, hunk.newStop)]);
    at = hunk.stop;
    drift = hunk.newStop - hunk.stop;
  }
  return { kept, added };
}

function mergedTokens(base: Token[], ourTokens: Token[], theirTokens: Token[]): Token[] {
  const ours = fates(base, ourTokens);
  const theirs = fates(base, theirTokens);
  const merged: Token[][] = [];
  for (let at = 0; at <= base.length; at++) {
    const [mine = [], other = []] = [ours.added.get(at), theirs.added.get(at)];
    const old = base[at];
    const own = ours.kept[at];
    const peer = theirs.kept[at];
    const isSame = mine.length === other.length && mine.every((it, n) => it.key === other[n]?.key);
    // As on the server, ours come first: unless theirs end a word, or ours replace what follows.
    const endsWord = isWordy(base[at - 1]) && isWordy(other[0]) && !isWordy(mine[0]);
    if (isSame) merged.push(other);
    else if (endsWord || (old && !own)) merged.push(other, mine);
    else merged.push(mine, other);
    if (old && own && peer) merged.push([isRestyled(old, own) ? own : peer]);
  }
  return merged.flat();
}

/**
 * `theirs`, with what `ours` changed in `base`. Where the two make no valid blocks together,
 * theirs stand; with `keepsBoth`, ours then follow them, so that no typing is lost.
 */
export function merge(base: Node, ours: Node, theirs: Node, keepsBoth = false): Node {
  if (base === ours) return theirs;
  if (base === theirs) return ours;
  const ourHunks = changedBlocks(base.children, ours.children);
  const theirHunks = changedBlocks(base.children, theirs.children);
  const all = [...ourHunks, ...theirHunks];
  let merged = theirs;
  let done = Infinity;
  for (const hunk of [...ourHunks].reverse()) {
    if (hunk.start >= done) continue;
    const range = widened(hunk, all);
    const place = moved(range, theirHunks);
    const old = blocksIn(base, range);
    const own = blocksIn(ours, moved(range, ourHunks));
    const peer = blocksIn(theirs, place);
    const isUntouched = old.length === peer.length && old.every((it, at) => it === peer[at]);
    const blocks = isUntouched
      ? own
      : blocksOf(mergedTokens(tokensOf(old), tokensOf(own), tokensOf(peer)), base);
    merged = withBlocks(merged, place, blocks ?? (keepsBoth ? [...peer, ...own] : peer));
    done = range.start;
  }
  return merged.childCount > 0 ? merged : theirs;
}
