/** The passage of an unsent comment, in a form that is found again after the text has changed. */

import type { Node } from "@tiptap/pm/model";
import { flattened, type Span } from "../../core/editing/changeMap";

/** How many characters on each side tell a passage from others with the same words. */
const CONTEXT = 24;

export interface KeptPassage {
  from: number;
  before: string;
  text: string;
  after: string;
}

export function keptPassage(doc: Node, { from, to }: Span): KeptPassage {
  const whole = flattened(doc.children);
  return {
    from,
    before: whole.slice(Math.max(0, from - CONTEXT), from),
    text: whole.slice(from, to),
    after: whole.slice(to, to + CONTEXT),
  };
}

/** Finds the same words with the most of their context, or returns null if they have gone. */
export function findPassage(doc: Node, kept: KeptPassage): Span | null {
  const { before, text, after } = kept;
  const whole = flattened(doc.children);
  const places: number[] = [];
  for (let at = whole.indexOf(text); text && at >= 0; at = whole.indexOf(text, at + 1)) {
    places.push(at);
  }
  const context = (at: number) =>
    Number(whole.endsWith(before, at)) + Number(whole.startsWith(after, at + text.length));
  const distance = (at: number) => Math.abs(at - kept.from);
  places.sort((one, other) => context(other) - context(one) || distance(one) - distance(other));
  const [from] = places;
  return from === undefined ? null : { from, to: from + text.length };
}
