/**
 * What changed between two documents, found by their text. The binding shows others' changes by
 * replacing whole blocks, and Yjs positions die when a block is split or retyped.
 */

import type { Node } from "@tiptap/pm/model";
import type { Transaction } from "@tiptap/pm/state";
import { type Mappable, StepMap } from "@tiptap/pm/transform";
import { simpleDiffArray, simpleDiffString } from "lib0/diff";
import { diff } from "lib0/diff/patience";
import { comesFromCrdt } from "../collaboration/localChange";

/** `index` is a position in the older document. */
interface TextChange {
  index: number;
  remove: string;
  insert: string;
}

/** Gives the nodes with one character for each position, whatever their types and marks. */
export function flattened(nodes: readonly Node[]): string {
  const parts = nodes.map(
    (node) => node.text ?? (node.isLeaf ? "\ufffc" : `\u2028${flattened(node.children)}\n`),
  );
  return parts.join("");
}

export const sizeOf = (nodes: readonly Node[]) => nodes.reduce((sum, n) => sum + n.nodeSize, 0);

/**
 * Gives the change, split into the runs of `unit` that differ. Runs of equal length go pair by
 * pair.
 */
function narrowed({ index, remove, insert }: TextChange, unit: RegExp): TextChange[] {
  const old = remove.match(unit) ?? [];
  const starts = [index];
  for (const part of old) starts.push((starts.at(-1) as number) + part.length);
  return diff(old, insert.match(unit) ?? []).flatMap((run) => {
    const pairs =
      run.remove.length === run.insert.length
        ? run.remove.map((part, at) => [part, run.insert[at]])
        : [[run.remove.join(""), run.insert.join("")]];
    return pairs
      .map(([remove = "", insert = ""], at) => ({
        index: starts[run.index + at] as number,
        remove,
        insert,
      }))
      .filter((pair) => pair.remove !== pair.insert);
  });
}

/** Lists the changes word by word, in order. */
export function textChanges(before: Node, after: Node): TextChange[] {
  const blocks = simpleDiffArray([...before.children], [...after.children]);
  const whole = {
    index: sizeOf(before.children.slice(0, blocks.index)),
    remove: flattened(before.children.slice(blocks.index, blocks.index + blocks.remove)),
    insert: flattened(blocks.insert),
  };
  return narrowed(whole, /[^\n]*\n|[^\n]+/g).flatMap((lines) => narrowed(lines, /[\p{L}\d]+|./gsu));
}

/** Says where a transaction moves positions, whoever made it. */
export function changeMap(tr: Transaction): Mappable {
  if (!tr.docChanged || !comesFromCrdt(tr)) return tr.mapping;
  const ranges = textChanges(tr.before, tr.doc).flatMap((words) => {
    const { index, remove, insert } = simpleDiffString(words.remove, words.insert);
    return [words.index + index, remove, insert.length];
  });
  return new StepMap(ranges);
}

export interface Span {
  from: number;
  to: number;
}

/** Moves a span through a change. What is typed at either edge stays outside. */
export function mapSpan<T extends Span>(span: T, map: Mappable): T {
  const to = map.map(span.to, -1);
  return { ...span, from: Math.min(map.map(span.from, 1), to), to };
}
