import { isLine, type Token } from "./tokens";

const SET_ASIDE = -2;

/** A line's own token, and the indexes of the tokens in it. */
export interface Line {
  start: number;
  content: number[];
}

/** One of the two states that are being paired. */
export class Side {
  /** For each token, the index of its partner in the other state, or -1. */
  readonly partners: number[];
  readonly lines: Line[] = [];
  readonly indexes = new Map<string, number>();
  private readonly lineByToken: Line[] = [];

  constructor(readonly tokens: Token[]) {
    this.partners = tokens.map(() => -1);
    tokens.forEach((token, index) => {
      if (isLine(token)) this.lines.push({ start: index, content: [] });
      else this.lines.at(-1)?.content.push(index);
      this.lineByToken.push(this.lines.at(-1) as Line);
      this.indexes.set(token.id, index);
    });
  }

  token = (index: number) => this.tokens[index] as Token;
  partner = (index: number) => this.partners[index] ?? -1;
  lineOf = (index: number) => this.lineByToken[index] as Line;
  /** False past either end. */
  isFree = (index: number) => this.partners[index] === -1;
  textOf = (indexes: number[]) => indexes.map((index) => this.token(index).text).join("");
}

/** Which token of an earlier state is which token of a later one. */
export class Pairs {
  readonly earlier: Side;
  readonly later: Side;

  constructor(earlier: Token[], later: Token[]) {
    this.earlier = new Side(earlier);
    this.later = new Side(later);
  }

  /** Does nothing if either token has a partner already. */
  add(earlier: number, later: number): void {
    if (!this.earlier.isFree(earlier) || !this.later.isFree(later)) return;
    this.earlier.partners[earlier] = later;
    this.later.partners[later] = earlier;
  }

  addAll(earlier: number[], later: number[]): void {
    for (const [at, index] of earlier.entries()) this.add(index, later[at] ?? -1);
  }

  /** Has `pair` do its work as if these earlier tokens were taken. */
  without(indexes: number[], pair: () => void): void {
    const { partners } = this.earlier;
    const hidden = indexes.filter(this.earlier.isFree);
    for (const index of hidden) partners[index] = SET_ASIDE;
    pair();
    for (const index of hidden) partners[index] = -1;
  }

  /** Gives the index of the later token that has the same id in the CRDT, or -1. */
  sameId(earlier: number): number {
    return this.later.indexes.get(this.earlier.token(earlier).id) ?? -1;
  }
}
