/** Where a version differs from another, down to the word wherever words are what changed. */

import { Fragment, type Node } from "@tiptap/pm/model";
import { diff } from "lib0/diff/patience";
import type { Comparison } from "../api/versions";
import { sizeOf } from "../editing/changeMap";
import { place, type Replacement } from "../review/placement";
import { isA } from "../schema/types";

export function differences(doc: Node, changes: Comparison["changes"]) {
  return changes.flatMap((change) => {
    const placed = place(change, doc);
    if (!placed) return [];
    if (change.splices && !change.look) return [placed];
    // A change of look is told in words, and not as its YAML.
    const shown = (node: Node) => !(change.look && isA(node, "frontMatter"));
    const before = doc.slice(placed.from, placed.to).content.content.filter(shown);
    const after = change.after.map(doc.type.schema.nodeFromJSON).filter(shown);
    const replacements = between(before, after, placed.to - sizeOf(before));
    return replacements.length > 0 ? [{ ...placed, replacements }] : [];
  });
}

/** Each run of nodes that differs, with its position. */
function runs(before: readonly Node[], after: readonly Node[], start: number) {
  const keys = (nodes: readonly Node[]) => nodes.map((node) => JSON.stringify(node));
  let [shift, passed, from] = [0, 0, start];
  return diff(keys(before), keys(after)).map(({ index, remove, insert }) => {
    from += sizeOf(before.slice(passed, index));
    passed = index;
    const added = after.slice(index + shift, index + shift + insert.length);
    shift += insert.length - remove.length;
    return { from, removed: before.slice(index, index + remove.length), added };
  });
}

function between(before: readonly Node[], after: readonly Node[], start: number): Replacement[] {
  return runs(before, after, start).flatMap(({ from, removed, added }) => {
    const found: Replacement[] = [];
    let [pos, paired] = [from, 0];
    for (const old of removed) {
      const fresh = added[paired];
      if (!fresh || !isRevision(old, fresh)) break;
      found.push(...(old.isTextblock ? inWords : between)(old.children, fresh.children, pos + 1));
      pos += old.nodeSize;
      paired++;
    }
    return [...found, { from: pos, to: from + sizeOf(removed), added: added.slice(paired) }];
  });
}

/** A diagram hides its source, and a row with other cells must be seen whole. */
const isRevision = (old: Node, fresh: Node) =>
  old.sameMarkup(fresh) &&
  !old.type.spec.code &&
  !(isA(old, "tableRow") && old.childCount !== fresh.childCount);

const wordsOf = (nodes: readonly Node[]) =>
  nodes.flatMap(
    (node) =>
      node.text?.match(/[\p{L}\d]+|./gsu)?.map((word) => node.type.schema.text(word, node.marks)) ??
      node,
  );

function inWords(before: readonly Node[], after: readonly Node[], start: number): Replacement[] {
  return runs(wordsOf(before), wordsOf(after), start).map(({ from, removed, added }) => ({
    from,
    to: from + sizeOf(removed),
    added: Fragment.fromArray(added).content,
  }));
}
