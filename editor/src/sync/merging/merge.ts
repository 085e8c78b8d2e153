/** The three-way merge of two states of a document. It follows text that either side moved. */

import { equalityDeep } from "lib0/function";
import { mergeText } from "../../ui/text/mergeText";
import type { Attributes } from "../declaration";
import { compare, type Provenance } from "./compare";
import type { Merged, MergedLine } from "./merged";
import { isWordCharacter } from "./pairText";
import { squareTables } from "./tables";
import { asText, holdsPlainText, paragraphIn, type Shell, type Token } from "./tokens";
import { TYPED_ATTRIBUTES } from "./typedAttributes";
import { linesOf, type Versions, weave } from "./weave";

/** One state, in which tokens, lines and containers are looked up by id. */
class Index {
  readonly tokens = new Map<string, Token>();
  readonly lines = new Map<string, Token[]>();
  readonly containers = new Map<string, Shell>();

  constructor(tokens: Token[]) {
    for (const line of linesOf(tokens)) {
      for (const token of line) {
        this.tokens.set(token.id, token);
        this.lines.set(token.id, line);
      }
      for (let shell = line[0].shell?.parent; shell; shell = shell.parent) {
        this.containers.set(shell.id, shell);
      }
    }
  }

  has = ({ id }: Token) => this.tokens.has(id);
}

type Three<T> = Record<keyof Versions, T>;
type Maybe<T> = T | null | undefined;

/** Gives a thing as each state has it. One that lacks it has not changed it. */
function three<T>(base: Maybe<T>, ours: Maybe<T>, theirs: Maybe<T>): Three<T> {
  const fallback = (base ?? theirs ?? ours) as T;
  return { base: fallback, ours: ours ?? fallback, theirs: theirs ?? fallback };
}

/** Merges a node's attributes. Those that are `typed` are merged word by word. */
function mergedAttributes({ base, ours, theirs }: Three<Attributes>, typed: string[] = []) {
  if (ours === base) return theirs;
  const merged: Attributes = {};
  for (const name in { ...ours, ...theirs }) {
    const value = equalityDeep(ours[name], base[name]) ? theirs[name] : ours[name];
    if (value !== undefined) merged[name] = value;
    if (typed.includes(name) && ours[name] !== base[name] && theirs[name] !== base[name]) {
      const textIn = (attrs: Attributes) => asText(attrs[name]);
      merged[name] = mergeText(textIn(base), textIn(ours), textIn(theirs));
    }
  }
  return merged;
}

/**
 * Gives their document with the changes that we made to `base`. Where both changed a thing, ours
 * wins.
 */
export function merge(versions: Versions, provenance: Provenance): Merged {
  const compared = compare(versions, provenance);
  const { result } = new Merger(compared);
  squareTables(result, compared);
  return result;
}

class Merger {
  readonly result: Merged = { lines: [], unplaced: [], keptTheirs: false, keptBoth: false };
  private readonly base: Index;
  private readonly ours: Index;
  private readonly theirs: Index;
  private readonly containers = new Map<string, Shell | null>();
  /** The tokens of the last line of the result, its own first. */
  private lastLine: Token[] = [];

  constructor(versions: Versions) {
    this.base = new Index(versions.base);
    this.ours = new Index(versions.ours);
    this.theirs = new Index(versions.theirs);
    const lines = linesOf(weave(versions));
    for (const [start, ...rest] of lines) {
      const content = this.survivorsOf(rest);
      if (content.length > 0) this.addText(start, content);
      else if (this.staysEmpty(start)) this.addLine(start, []);
    }
    for (const token of versions.base) this.handBackTyped(token);
  }

  /** Two words that each side put in place of the same one are both kept, with a space between. */
  private survivorsOf(tokens: Token[]): Token[] {
    const survivors: Token[] = [];
    const isGoneForBoth = (token: Token) => !this.ours.has(token) && !this.theirs.has(token);
    /** Of the tokens since the last one that both sides have. */
    let wasReplaced = false;
    let seam = -1;
    for (const token of tokens) {
      if (this.ours.has(token) && this.theirs.has(token)) {
        wasReplaced = false;
        seam = -1;
      }
      wasReplaced ||= isGoneForBoth(token);
      if (this.survives(token)) {
        if (this.areFromBothSides(survivors.at(-1), token)) seam = survivors.length;
        survivors.push(token);
      }
      if (!wasReplaced || seam < 0) continue;
      const sides = survivors.slice(seam - 1, seam + 1);
      const space = { ...(sides[0] as Token), id: "space", text: " ", copies: [] };
      if (sides.every(({ text }) => isWordCharacter(text))) survivors.splice(seam, 0, space);
      this.result.keptBoth = true;
      seam = -1;
    }
    return survivors;
  }

  private areFromBothSides(one: Token | undefined, other: Token): boolean {
    if (!one || this.base.has(one) || this.base.has(other)) return false;
    return (
      this.ours.has(one) !== this.ours.has(other) && this.theirs.has(one) !== this.theirs.has(other)
    );
  }

  private survives(token: Token): boolean {
    if (!this.base.has(token)) return true;
    if (this.ours.has(token)) return this.theirs.has(token);
    return this.typedBy(this.theirs, token).length > 0;
  }

  /** Gives the captions or the sources that one side has changed in a node of the base. */
  private typedBy(side: Index, { id }: Token): string[] {
    const before = this.base.tokens.get(id)?.shell;
    const now = side.tokens.get(id)?.shell;
    if (!before || !now) return [];
    const names = TYPED_ATTRIBUTES[before.name] ?? [];
    const changed = names.filter((name) => now.attrs[name] !== before.attrs[name]);
    return changed.map((name) => asText(now.attrs[name]));
  }

  /** Hands back what we typed in the caption or the source of a node that they deleted. */
  private handBackTyped(token: Token): void {
    if (!token.shell || this.theirs.has(token)) return;
    for (const text of this.typedBy(this.ours, token)) {
      this.result.unplaced.push([{ ...token, kind: "character", shell: null, text }]);
    }
  }

  /**
   * Says whether an empty line stays. It does not if it was split off from text that the other side
   * has deleted.
   */
  private staysEmpty(start: Token): boolean {
    if (this.base.has(start)) return this.survives(start);
    const line = this.ours.lines.get(start.id) ?? this.theirs.lines.get(start.id) ?? [];
    return !line.some(this.base.has);
  }

  private addText(start: Token, content: Token[]): void {
    const deleters = this.survives(start)
      ? []
      : [this.ours, this.theirs].filter((side) => !side.has(start));
    // Nobody means anything by deleting a blank line, unless its row or its list went too.
    const holder = this.base.tokens.get(start.id)?.shell?.parent;
    const wasBlank =
      this.base.lines.get(start.id)?.length === 1 &&
      (!holder || this.theirs.containers.has(holder.id));
    const isOnlyOurs = !content.some(this.theirs.has);
    if (deleters.some((side) => this.joinsLastLine(side, content))) {
      this.extendLine(content);
    } else if (deleters.includes(this.theirs) && isOnlyOurs && !wasBlank) {
      this.result.unplaced.push(content.map((token) => this.merged(token)));
    } else {
      this.result.keptTheirs ||= deleters.includes(this.ours) && !content.some(this.ours.has);
      this.addLine(start, content);
    }
  }

  /** Says whether one side has this text in the same line as the end of the result so far. */
  private joinsLastLine(side: Index, content: Token[]): boolean {
    const before = this.lastLine.findLast(side.has);
    const first = content.find(side.has);
    return !!before && !!first && side.lines.get(before.id) === side.lines.get(first.id);
  }

  private addLine(start: Token, content: Token[]): void {
    const { kind, shell } = this.merged(start) as Token & { shell: Shell };
    this.result.lines.push({ kind, shell, content: [] });
    this.lastLine = [start];
    if (content.length === 0) return;
    if (kind !== "textblock") {
      this.result.lines.push({ kind: "textblock", shell: paragraphIn(shell.parent), content: [] });
    }
    this.extendLine(content);
  }

  private extendLine(content: Token[]): void {
    const line = this.result.lines.at(-1) as MergedLine;
    for (const token of content) {
      this.lastLine.push(token);
      line.content.push(this.merged(token));
      // One side made it code, and the other put in it what code cannot hold.
      if (token.kind === "inline" && holdsPlainText(line.shell.name)) {
        line.shell = { ...line.shell, name: "paragraph", attrs: {} };
      }
    }
  }

  private merged(token: Token): Token {
    const { id } = token;
    if (![this.base, this.ours, this.theirs].some((state) => state.has(token))) return token;
    const { base, ours, theirs } = three(
      this.base.tokens.get(id),
      this.ours.tokens.get(id),
      this.theirs.tokens.get(id),
    );
    return {
      ...theirs,
      marks: mergedAttributes({ base: base.marks, ours: ours.marks, theirs: theirs.marks }),
      shell: base.shell && this.mergedShell(three(base.shell, ours.shell, theirs.shell)),
      copies: [...theirs.copies, ...ours.copies],
    };
  }

  private mergedShell({ base, ours, theirs }: Three<Shell>): Shell {
    const retyped = ours.name === base.name ? theirs : ours;
    const attrs =
      ours.name === theirs.name
        ? mergedAttributes(
            { base: base.attrs, ours: ours.attrs, theirs: theirs.attrs },
            TYPED_ATTRIBUTES[ours.name],
          )
        : retyped.attrs;
    const parents = ours.parent?.id === base.parent?.id ? [theirs, ours] : [ours, theirs];
    return {
      id: theirs.id,
      name: retyped.name,
      attrs,
      parent: this.container(parents.map(({ parent }) => parent)),
      elements: [...theirs.elements, ...ours.elements],
    };
  }

  /** Gives the first of these containers that would not end up inside itself. */
  private container(choices: (Shell | null)[]): Shell | null {
    const chosen = choices.find((choice) => !choice || this.containers.get(choice.id) !== null);
    if (chosen === undefined) throw new Error("Two containers were each moved into the other.");
    if (chosen === null) return null;
    const { id } = chosen;
    if (!this.containers.has(id)) {
      this.containers.set(id, null);
      const states = three(
        this.base.containers.get(id),
        this.ours.containers.get(id),
        this.theirs.containers.get(id),
      );
      this.containers.set(id, this.mergedShell(states));
    }
    return this.containers.get(id) as Shell;
  }
}
