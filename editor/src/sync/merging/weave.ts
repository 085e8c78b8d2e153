/** Puts the tokens of two states of a document in one order, so that each keeps its neighbours. */

import { longestIncreasing } from "./increasing";
import { isLine, newParagraph, type Token } from "./tokens";

/** Three states, in which one token has one id. */
export interface Versions {
  base: Token[];
  ours: Token[];
  theirs: Token[];
}

interface Link {
  token: Token | null;
  previous: Link | null;
  next: Link | null;
}

/** An ordered set of tokens, by their ids. */
class Chain {
  readonly head: Link = { token: null, previous: null, next: null };
  private readonly links = new Map<string, Link>();

  constructor(tokens: Token[]) {
    let last = this.head;
    for (const token of tokens) last = this.put(token, last);
  }

  find(token: Token): Link | undefined {
    return this.links.get(token.id);
  }

  /** Adds the token after `place`, or moves it there. */
  put(token: Token, place: Link): Link {
    const link = this.find(token) ?? { token, previous: null, next: null };
    if (link === place) return link;
    if (link.previous) link.previous.next = link.next;
    if (link.next) link.next.previous = link.previous;
    link.previous = place;
    link.next = place.next;
    if (place.next) place.next.previous = link;
    place.next = link;
    this.links.set(token.id, link);
    return link;
  }

  tokens(): Token[] {
    return following(this.head, () => true).map(({ token }) => token as Token);
  }
}

/** Gives the links after `start`, for as long as their tokens pass the test. */
function following(start: Link, test: (token: Token) => boolean): Link[] {
  const links = [];
  for (let link = start.next; link && test(link.token as Token); link = link.next) links.push(link);
  return links;
}

const skip = (start: Link, test: (token: Token) => boolean) =>
  following(start, test).at(-1) ?? start;

export const idsOf = (tokens: Token[]) => new Set(tokens.map(({ id }) => id));

export function linesOf(tokens: Token[]): [Token, ...Token[]][] {
  const lines: [Token, ...Token[]][] = [];
  for (const token of tokens) {
    const last = lines.at(-1);
    if (isLine(token)) lines.push([token]);
    else if (last) last.push(token);
    else throw new Error("Some text is in no line.");
  }
  return lines;
}

/** Gives each token's index, and how many untouched blocks come before it. */
function placesOf(tokens: Token[]) {
  let untouched = 0;
  return tokens.map(({ id, kind }, index) => {
    if (kind === "untouched") untouched++;
    return { id, index, untouched };
  });
}

/**
 * Gives the ids of the most tokens that can be said not to have moved. An untouched block never
 * has.
 */
function unmoved(base: Token[], side: Token[]): Set<string> {
  const before = new Map(placesOf(base).map((place) => [place.id, place]));
  const indexes = placesOf(side).map(({ id, untouched }) => {
    const place = before.get(id);
    return place?.untouched === untouched ? place.index : -1;
  });
  const run = longestIncreasing(indexes);
  return idsOf(side.filter((_, index) => run.has(index)));
}

/**
 * Gives one side's tokens, with those that it deleted put back beside what is left of their line.
 */
function withDeleted(base: Token[], side: Token[]): Chain {
  const chain = new Chain(side);
  const kept = idsOf(side);
  const still = unmoved(base, side);
  const inBase = idsOf(base);
  const isNewText = (token: Token) => !isLine(token) && !inBase.has(token.id);
  /** A line of which nothing is left goes after the last one that has not moved. */
  let settled = chain.head;
  for (const line of linesOf(base)) {
    const survivor = line.find(({ id }) => kept.has(id));
    let place = survivor
      ? (chain.find(survivor)?.previous as Link)
      : skip(settled, (token) => !isLine(token));
    for (const token of line) {
      // What replaced a word comes first, so that what was typed after the word stays after.
      if (survivor && !kept.has(token.id)) place = skip(place, isNewText);
      place = kept.has(token.id) ? (chain.find(token) as Link) : chain.put(token, place);
      if (!survivor || still.has(token.id)) settled = place;
    }
  }
  return chain;
}

/**
 * Every token of the three states, deleted or not. Our insertions and moves are made again in their
 * document, and what they typed goes along with the token that it follows.
 */
export function weave({ base, ours, theirs }: Versions): Token[] {
  const chain = withDeleted(base, theirs);
  const all = withDeleted(base, ours).tokens();
  const still = unmoved(base, all);
  const inBase = idsOf(base);
  const inOurs = idsOf(all);
  const inTheirs = idsOf(theirs);
  const theirStill = unmoved(base, theirs);
  const wasMovedIn = (token: Token) =>
    !isLine(token) && inTheirs.has(token.id) && !theirStill.has(token.id) && still.has(token.id);
  const isTheirAddition = (token: Token) => !inOurs.has(token.id) || wasMovedIn(token);
  const wasJoined = ({ id }: Token) => inBase.has(id) && !inTheirs.has(id);
  let place = chain.head;
  for (const line of linesOf(all)) {
    const isSplitOff = line.some(({ id }) => still.has(id));
    for (const token of line) {
      const link = chain.find(token);
      if (link && (still.has(token.id) || !inBase.has(token.id))) {
        place = link;
        continue;
      }
      if (link || isLine(token)) place = skip(place, isTheirAddition);
      // A whole block goes between two of their lines, and never cuts one.
      if (isLine(token) && !isSplitOff) {
        place = skip(place, (next) => next !== link?.token && (!isLine(next) || wasJoined(next)));
      }
      const riders = link ? following(link, isTheirAddition) : [];
      place = chain.put(token, place);
      riders.reduce((last, rider) => chain.put(rider.token as Token, last), place);
    }
  }
  // We may have moved away the line that they had joined some text to.
  const first = chain.head.next?.token;
  if (first && !isLine(first)) chain.put(newParagraph(), chain.head);
  return chain.tokens();
}
