/** Finds a proposed change in this tab's document, which may be ahead of the server's. */

import type { Node } from "@tiptap/pm/model";
import type { Mappable } from "@tiptap/pm/transform";
import { simpleDiffArray } from "lib0/diff";
import type { ChangePreview, Splice } from "../api/types";
import { flattened, mapSpan, type Span, sizeOf } from "../editing/changeMap";
import { isA } from "../schema/types";

/** What would go, and what would follow it: words, or whole nodes. */
export type Replacement = Span & { added: string | readonly Node[] };

/** `from` and `to` are the edges of the top-level blocks that it touches. */
export interface Placement extends Span {
  replacements: Replacement[];
}

/** How many blocks may have come or gone above it while the server answered. */
const SHIFTS = [0, 1, -1, 2, -2, 3, -3];

export function place(preview: ChangePreview, doc: Node): Placement | null {
  const read = doc.type.schema.nodeFromJSON;
  const blocks = preview.blocks.map(read);
  const text = flattened(blocks);
  const index = SHIFTS.map((shift) => preview.index + shift).find(
    (at) => at >= 0 && flattened(doc.children.slice(at, at + blocks.length)) === text,
  );
  if (index === undefined) return null;
  const from = sizeOf(doc.children.slice(0, index));
  // The source of a diagram is hidden, and the front matter is in a box of its own.
  const splices = blocks.some((block) => block.type.spec.code) ? null : preview.splices;
  const replacements = splices
    ? phrases(splices, text, from)
    : [innermost(blocks, preview.after.map(read), from)];
  return { from, to: from + text.length, replacements };
}

/** Words with only a space between them go together, so that both versions can be read. */
function phrases(splices: Splice[], text: string, start: number): Replacement[] {
  const joined: Splice[] = [];
  for (const splice of splices) {
    const last = joined.at(-1);
    if (last && text.slice(last.to, splice.from) === " ") {
      Object.assign(last, { to: splice.to, text: `${last.text} ${splice.text}` });
    } else joined.push({ ...splice });
  }
  return joined.map((each) => ({ from: start + each.from, to: start + each.to, added: each.text }));
}

/** One new item or row shows as that, and not as a second list or table. */
function innermost(before: readonly Node[], after: readonly Node[], start: number): Replacement {
  const { index, remove, insert } = simpleDiffArray([...before], [...after], (a, b) => a.eq(b));
  const from = start + sizeOf(before.slice(0, index));
  const removed = before.slice(index, index + remove);
  const [[old], [fresh]] = [removed, insert];
  const isRevised = remove === 1 && insert.length === 1 && old && fresh;
  if (isRevised && fresh.sameMarkup(old) && !old.isTextblock && !isA(old, "tableRow")) {
    return innermost(old.children, fresh.children, from + 1);
  }
  return { from, to: from + sizeOf(removed), added: insert };
}

export function mapPlacement<T extends Placement>(placement: T, map: Mappable): T {
  const replacements = placement.replacements.map((each) => mapSpan(each, map));
  return { ...mapSpan(placement, map), replacements };
}
