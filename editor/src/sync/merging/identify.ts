/** Recognises, in a later state of the document, the text and the blocks of an earlier one. */

import { type Line, Pairs } from "./pairs";
import { pairText } from "./pairText";
import { familyOf, type Shell, type Token } from "./tokens";

/**
 * The `later` tokens, each with the id of the `earlier` token that it is, or that it is a copy of.
 * Their containers are renamed likewise. What is new gets an id that starts with `prefix`.
 * Where an earlier text stood twice, a copy is of the one that is not `unwanted`.
 */
export function identify(
  earlier: Token[],
  later: Token[],
  prefix: string,
  unwanted: (token: Token) => boolean = () => false,
): Token[] {
  const pairs = new Pairs(earlier, later);
  pairText(pairs, unwanted);
  pairLines(pairs);
  const containerIds = pairContainers(pairs);
  const containers = new Map<Shell, Shell>();

  function renamedParent({ parent }: Shell): Shell | null {
    if (parent && !containers.has(parent)) {
      const id = containerIds.get(parent.id) ?? prefix + parent.id;
      containers.set(parent, { ...parent, id, parent: renamedParent(parent) });
    }
    return parent && (containers.get(parent) as Shell);
  }

  return later.map((token, index) => {
    const id = earlier[pairs.later.partner(index)]?.id ?? prefix + token.id;
    const shell = token.shell && { ...token.shell, id, parent: renamedParent(token.shell) };
    return { ...token, id, shell };
  });
}

/** A line is the one that holds its text. Only a line without any is known by its id or place. */
function pairLines(pairs: Pairs): void {
  const { earlier, later } = pairs;
  const homesOf = ({ content }: Line) =>
    content.flatMap((index) => (earlier.isFree(index) ? [] : later.lineOf(earlier.partner(index))));
  const firstPaired = ({ content }: Line) => content.find((index) => !later.isFree(index)) ?? -1;

  for (const line of earlier.lines) {
    const kept = pairs.sameId(line.start);
    if (homesOf(line).some(({ start }) => start === kept)) pairs.add(line.start, kept);
  }
  for (const line of earlier.lines) {
    const home = homesOf(line)[0];
    const opensIt = home && earlier.lineOf(later.partner(firstPaired(home))) === line;
    if (opensIt) pairs.add(line.start, home.start);
  }
  for (const { start } of earlier.lines) {
    const kept = pairs.sameId(start);
    if (later.tokens[kept]?.kind === earlier.token(start).kind) pairs.add(start, kept);
  }
  pairBlankLines(pairs);
}

function pairBlankLines(pairs: Pairs): void {
  const { earlier, later } = pairs;
  const isBlank = ({ start, content }: Line) => earlier.isFree(start) && content.length === 0;
  const canBecome = (line: Line, other: Line | undefined): other is Line =>
    other !== undefined &&
    later.isFree(other.start) &&
    earlier.token(line.start).text === later.token(other.start).text &&
    other.content.every(later.isFree);
  const laterLines = new Map(later.lines.map(({ start }, at) => [start, at]));

  /** Each blank line takes the place beside its neighbour's partner. */
  function sweep(step: 1 | -1): void {
    let beside: number | undefined = step > 0 ? -1 : later.lines.length;
    for (const line of step > 0 ? earlier.lines : earlier.lines.toReversed()) {
      const other = beside === undefined ? undefined : later.lines[beside + step];
      if (isBlank(line) && canBecome(line, other)) pairs.add(line.start, other.start);
      beside = laterLines.get(earlier.partner(line.start));
    }
  }

  sweep(1);
  sweep(-1);
  // What is left has moved: a rule, a formula, or an empty table. Not a mere empty paragraph.
  const freeLines = later.lines.filter(({ start, content }) => later.isFree(start) && !content[0]);
  const containerOf = ({ shell }: Token) => shell?.parent?.name;
  for (const line of earlier.lines.filter(isBlank)) {
    const token = earlier.token(line.start);
    if (token.kind === "textblock" && !token.shell?.parent) continue;
    const fits = (other: Line) =>
      canBecome(line, other) && containerOf(token) === containerOf(later.token(other.start));
    pairs.add(line.start, freeLines.find(fits)?.start ?? -1);
  }
}

function ancestorsOf({ shell }: Token): Shell[] {
  const ancestors = [];
  for (let parent = shell?.parent; parent; parent = parent.parent) ancestors.push(parent);
  return ancestors;
}

/**
 * Gives, by the id of each later container, that of the earlier one that it is or that it replaces.
 */
function pairContainers({ earlier, later }: Pairs): Map<string, string> {
  const remaining = new Set(later.tokens.flatMap(ancestorsOf).map(({ id }) => id));
  const kept = earlier.tokens.flatMap(ancestorsOf).filter(({ id }) => remaining.has(id));
  const ids = new Map(kept.map(({ id }) => [id, id]));
  const taken = new Set(ids.keys());
  for (const { start } of earlier.lines) {
    if (earlier.isFree(start)) continue;
    const around = ancestorsOf(later.token(earlier.partner(start)));
    for (const old of ancestorsOf(earlier.token(start))) {
      const copy = around.find(
        ({ id, name }) => !ids.has(id) && familyOf(name) === familyOf(old.name),
      );
      if (!copy || taken.has(old.id)) continue;
      ids.set(copy.id, old.id);
      taken.add(old.id);
    }
  }
  return ids;
}
