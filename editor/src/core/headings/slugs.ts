/** A document's headings, and the names that links give them, as the exports find both. */

import type { Node } from "@tiptap/pm/model";
import { Selection } from "@tiptap/pm/state";
import type { EditorView } from "@tiptap/pm/view";
import { isA } from "../schema/types";
import { headingsOf } from "./sections";

export interface Heading {
  pos: number;
  level: number;
  text: string;
  /** What a link to it says after its `#`. */
  slug: string;
}

/** Makes a heading's slug as GitHub does, since that is what people's links already say. */
export const slugOf = (text: string) =>
  text
    .toLowerCase()
    .replace(/[^\p{L}\p{N}_ -]/gu, "")
    .replaceAll(" ", "-");

const leafText = (leaf: Node): string =>
  isA(leaf, "hardBreak", "softBreak") ? " " : (leaf.attrs.latex ?? "");

export function namedHeadings(doc: Node): Heading[] {
  const seen = new Map<string, number>();
  return headingsOf(doc).map(([node, pos]) => {
    const text = node.textBetween(0, node.content.size, "", leafText).trim().replace(/\s+/g, " ");
    const slug = slugOf(text);
    const earlier = seen.get(slug) ?? 0;
    seen.set(slug, earlier + 1);
    return { pos, level: node.attrs.level, text, slug: earlier ? `${slug}-${earlier}` : slug };
  });
}

/** Brings it to the top and puts the cursor there. It is found anew: positions do not last. */
export function goToHeading(view: EditorView, slug: string): boolean {
  const { doc, tr } = view.state;
  const heading = namedHeadings(doc).find((each) => each.slug === slug);
  if (!heading) return false;
  view.dispatch(tr.setSelection(Selection.near(doc.resolve(heading.pos + 1))));
  // On a phone, the focus would raise the keyboard over what is to be read.
  if (!matchMedia("(pointer: coarse)").matches) view.focus();
  (view.nodeDOM(heading.pos) as Element).scrollIntoView({ block: "start" });
  return true;
}
