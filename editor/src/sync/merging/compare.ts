/** Decides what is one token in three states of a document, and what only looks alike. */

import { identify } from "./identify";
import type { IdSet } from "./ids";
import { isWordCharacter } from "./pairText";
import { isLine, partsOf, type Token } from "./tokens";
import { idsOf, linesOf, type Versions } from "./weave";

/** What this tab knows about how its own changes came about. */
export interface Provenance {
  /** What it deleted without writing a copy, in changes that the server may hold already. */
  cut: IdSet;
  /** What it wrote in an earlier merge. */
  repaired: IdSet;
}

const isAmong = (ids: IdSet, { copies }: Token) => ids.has(...partsOf(copies[0] as string));
const isCopy = ({ id, copies }: Token) => id !== copies[0];
const asNew = (token: Token, side: string) => ({ ...token, id: `new to ${side} ${token.id}` });

/** Gives the three states, in which one token has one id. */
export function compare(versions: Versions, { cut, repaired }: Provenance): Versions {
  const { base } = versions;
  const wasCut = (token: Token) => isAmong(cut, token);
  const ours = identify(base, versions.ours, "ours ", wasCut);
  const keptByUs = idsOf(ours);
  const theirs = identify(base, versions.theirs, "theirs ", ({ id }) => !keptByUs.has(id));
  const keptByThem = idsOf(theirs);
  // What we cut and pasted is new, since their deletion of it may only be the echo of ours.
  const pasted = idsOf(base.filter((token) => wasCut(token) && !keptByThem.has(token.id)));
  const ourRewordings = rewordings(base, ours, keptByThem);
  const theirRewordings = rewordings(base, theirs, keptByUs);
  const isNewToUs = ({ id }: Token) => pasted.has(id) || ourRewordings.has(id);
  const compared = {
    base,
    ours: ours.map((token) => (isNewToUs(token) ? asNew(token, "us") : token)),
    theirs: theirs.map((token) => (theirRewordings.has(token.id) ? asNew(token, "them") : token)),
  };
  return { ...compared, ours: withSharedAdditions(compared, repaired) };
}

/**
 * What the other side deleted, where this side may have made it part of a new sentence or of a new
 * word. Deleting it would leave holes in what this side wrote.
 */
function rewordings(base: Token[], side: Token[], keptByOther: Set<string>): Set<string> {
  const inBase = idsOf(base);
  const inSide = idsOf(side);
  const inexact = idsOf(
    linesOf(base)
      .map((line) => line.slice(1).filter(({ id }) => !keptByOther.has(id)))
      .filter((deleted) => deleted.some(({ id, text }) => !inSide.has(id) && text.trim()))
      .flat(),
  );
  const spared = linesOf(side).flatMap(([, ...content]) => {
    const copies = content.filter((token) => inBase.has(token.id) && isCopy(token));
    const doomed = copies.filter(({ id }) => !keptByOther.has(id));
    if (!content.some(({ id, text }) => !inBase.has(id) && text.trim())) return [];
    return 2 * doomed.length > copies.length ? doomed : doomed.filter(({ id }) => inexact.has(id));
  });
  const isNew = ({ id }: Token) => !inBase.has(id);
  const reworked = wordsIn(side).filter((word) => word.some(isNew));
  const letters = reworked.flat().filter((token) => !isNew(token) && !keptByOther.has(token.id));
  return idsOf([...spared, ...letters]);
}

function wordsIn(tokens: Token[]): Token[][] {
  const words: Token[][] = [[]];
  for (const token of tokens) {
    if (isWordCharacter(token.text)) words.at(-1)?.push(token);
    else if (words.at(-1)?.length) words.push([]);
  }
  return words;
}

/**
 * Our tokens, in which what both sides added at one place has their ids, if it is the same split or
 * the same repair. Two tabs of one browser may each have put the same unsaved words back.
 */
function withSharedAdditions({ base, ours, theirs }: Versions, repaired: IdSet): Token[] {
  const inBase = idsOf(base);
  const additionsOf = (side: Token[]) => {
    const additions = new Map<string, Token[]>();
    let last = "";
    for (const token of side) {
      if (inBase.has(token.id)) last = token.id;
      else additions.get(last)?.push(token) ?? additions.set(last, [token]);
    }
    return additions;
  };
  const theirAdditions = additionsOf(theirs);
  const ids = new Map<string, string>();
  for (const [place, added] of additionsOf(ours)) {
    const rival = theirAdditions.get(place) ?? [];
    const common = added.slice(0, rival.length);
    const isSameSplit = added.length === 1 && rival.length === 1 && common.every(isLine);
    const mayBeShared = isSameSplit || common.some((token) => isAmong(repaired, token));
    if (!mayBeShared || common.some(({ text }, at) => text !== rival[at]?.text)) continue;
    for (const [at, { id }] of common.entries()) ids.set(id, rival[at]?.id ?? id);
  }
  return ours.map((token) => ({ ...token, id: ids.get(token.id) ?? token.id }));
}
