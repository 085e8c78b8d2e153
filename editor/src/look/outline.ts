/** The heading that titles a document, and the numbers of the others, as the export finds them. */

import type { Node } from "@tiptap/pm/model";
import { type EditorState, Plugin, PluginKey } from "@tiptap/pm/state";
import { Decoration, DecorationSet } from "@tiptap/pm/view";
import type { Look } from "../api/looks";
import { bodyStart, isA } from "../schema/types";
import type { Store } from "../shell/store";

interface Outline {
  decorations: DecorationSet;
  /** The text opens with the heading that titles it. */
  opensWithTitle: boolean;
}

const key = new PluginKey<Outline>("outline");
const headingsByBlock = new WeakMap<Node, [Node, number][]>();

export const opensWithTitle = (state: EditorState) => key.getState(state)?.opensWithTitle ?? false;

/** The headings of a top-level block, by offset. Only a changed block is read again. */
function headingsIn(block: Node): [Node, number][] {
  const known = headingsByBlock.get(block);
  if (known) return known;
  const found: [Node, number][] = [];
  const visit = (node: Node, offset: number) => {
    if (isA(node, "heading")) found.push([node, offset]);
    return !node.isTextblock && !isA(node, "footnoteDefinition");
  };
  if (visit(block, 0)) block.descendants((node, pos) => visit(node, pos + 1));
  headingsByBlock.set(block, found);
  return found;
}

const folded = (text: string) =>
  text.trim().replace(/\s+/g, " ").replaceAll("’", "'").toUpperCase();

function outlineOf(doc: Node, look: Look | null): Outline {
  const headings: [Node, number][] = [];
  doc.forEach((block, start) => {
    for (const [node, offset] of headingsIn(block)) headings.push([node, start + offset]);
  });
  const [first, firstAt] = headings[0] ?? [];
  if (!look || !first) return { decorations: DecorationSet.empty, opensWithTitle: false };

  const levels: number[] = headings.map(([node]) => node.attrs.level);
  const subject = look.fields.find(({ key, place }) => key === "subject" && place === "letter");
  const title = subject?.value || look.title;
  const titled = title
    ? folded(first.textBetween(0, first.content.size, " ", " ")) === folded(title)
    : levels.lastIndexOf(1) === 0;
  const opens = titled && firstAt === bodyStart(doc) && look.parameters.form !== "letter";
  const sections = look.parameters["headings.numbered"] ? headings.slice(Number(titled)) : [];
  const top = sections.reduce((level, [node]) => Math.min(level, node.attrs.level), 6);
  let counts: number[] = [];
  const decorations = sections.map(([node, pos]) => {
    const rank = node.attrs.level - top;
    // A skipped level counts as 1.
    counts = [...Array.from({ length: rank }, (_, at) => counts[at] ?? 1), (counts[rank] ?? 0) + 1];
    return Decoration.node(pos, pos + node.nodeSize, { "data-number": counts.join(".") });
  });
  if (opens) {
    const role = title ? "title" : "heading";
    decorations.push(Decoration.node(firstAt, firstAt + first.nodeSize, { "data-titles": role }));
  }
  return { decorations: DecorationSet.create(doc, decorations), opensWithTitle: opens };
}

export const outline = (look: Store<Look | null>) =>
  new Plugin<Outline>({
    key,
    state: {
      init: (_config, { doc }) => outlineOf(doc, look.get()),
      apply: (tr, known) =>
        tr.docChanged || tr.getMeta(key) ? outlineOf(tr.doc, look.get()) : known,
    },
    props: { decorations: (state) => key.getState(state)?.decorations },
    view: (view) => ({
      destroy: look.subscribe(() => view.dispatch(view.state.tr.setMeta(key, true))),
    }),
  });
