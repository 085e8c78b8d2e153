import type { Node } from "@tiptap/pm/model";
import type { Transaction } from "@tiptap/pm/state";
import { type Mappable, StepMap } from "@tiptap/pm/transform";
import { simpleDiffString } from "lib0/diff";
import { diffAuto } from "lib0/diff/patience";
import { comesFromCrdt } from "./localChange";

/** A node's content with one character for each position, whatever its types and marks. */
function flattened(parent: Node): string {
  const parts = parent.children.map(
    (node) => node.text ?? (node.isLeaf ? "\ufffc" : `\u0002${flattened(node)}\n`),
  );
  return parts.join("");
}

/**
 * Where a transaction moves positions. The binding shows others' changes by replacing whole
 * blocks, and Yjs positions die when a block is split or retyped, so those are found by their text.
 */
export function changeMap(tr: Transaction): Mappable {
  if (!tr.docChanged || !comesFromCrdt(tr)) return tr.mapping;
  const ranges = diffAuto(flattened(tr.before), flattened(tr.doc)).flatMap((words) => {
    const { index, remove, insert } = simpleDiffString(words.remove, words.insert);
    return [words.index + index, remove, insert.length];
  });
  return new StepMap(ranges);
}
