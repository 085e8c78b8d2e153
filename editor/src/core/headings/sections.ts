/** The heading that titles a document, and the numbers of the others, as the export finds them. */

import type { Node } from "@tiptap/pm/model";
import { type EditorState, Plugin, PluginKey } from "@tiptap/pm/state";
import { Decoration, DecorationSet } from "@tiptap/pm/view";
import type { AppliedTemplate } from "../../api/templates";
import type { Store } from "../../state/store";
import { typedIn } from "../collaboration/localChange";
import { finder } from "../schema/finder";
import { bodyStart, isA } from "../schema/types";

/** A heading that is a section: any but the title. */
export interface Section {
  text: string;
  /** Empty unless the template numbers headings. */
  number: string;
  /** Its depth, from 0. */
  rank: number;
  /** Its place among all the headings. */
  index: number;
}

interface Outline {
  decorations: DecorationSet;
  sections: Section[];
  /** The text opens with the heading that titles it. */
  opensWithTitle: boolean;
}

const key = new PluginKey<Outline>("outline");
const NONE: Outline = { decorations: DecorationSet.empty, sections: [], opensWithTitle: false };

/**
 * Gives the document's sections. The array stays the same while people only type outside the
 * headings.
 */
export const sectionsOf = (state: EditorState) => (key.getState(state) ?? NONE).sections;

export const opensWithTitle = (state: EditorState) => key.getState(state)?.opensWithTitle ?? false;

export const headingsOf = finder(
  (node) => isA(node, "heading"),
  (node) => !node.isTextblock && !isA(node, "footnoteDefinition"),
);

const textOf = (heading: Node) => heading.textBetween(0, heading.content.size, " ", " ");

const folded = (text: string) =>
  text.trim().replace(/\s+/g, " ").replaceAll("’", "'").toUpperCase();

function outlineOf(doc: Node, look: AppliedTemplate | null): Outline {
  const headings = headingsOf(doc);
  const [first, firstAt] = headings[0] ?? [];
  if (!first) return NONE;

  const levels: number[] = headings.map(([node]) => node.attrs.level);
  const subject = look?.fields.find(({ key, place }) => key === "subject" && place === "letter");
  const title = subject?.value || look?.title;
  const titled = title ? folded(textOf(first)) === folded(title) : levels.lastIndexOf(1) === 0;
  const opens = titled && firstAt === bodyStart(doc) && look?.parameters.form !== "letter";
  const below = headings.slice(Number(titled));
  const top = below.reduce((level, [node]) => Math.min(level, node.attrs.level), 6);
  const decorations: Decoration[] = [];
  let counts: number[] = [];
  const sections = below.map(([node, pos], index) => {
    const rank = node.attrs.level - top;
    // A skipped level counts as 1.
    counts = [...Array.from({ length: rank }, (_, at) => counts[at] ?? 1), (counts[rank] ?? 0) + 1];
    const number = look?.parameters["headings.numbered"] ? counts.join(".") : "";
    if (number)
      decorations.push(Decoration.node(pos, pos + node.nodeSize, { "data-number": number }));
    return { text: textOf(node), number, rank, index: index + Number(titled) };
  });
  if (opens) {
    const role = title ? "title" : "heading";
    decorations.push(Decoration.node(firstAt, firstAt + first.nodeSize, { "data-titles": role }));
  }
  return { decorations: DecorationSet.create(doc, decorations), sections, opensWithTitle: opens };
}

export const outline = (look: Store<AppliedTemplate | null>) =>
  new Plugin<Outline>({
    key,
    state: {
      init: (_config, { doc }) => outlineOf(doc, look.get()),
      apply(tr, known) {
        if (!tr.docChanged && !tr.getMeta(key)) return known;
        const block = typedIn(tr);
        if (!block || isA(block, "heading", "frontMatter")) return outlineOf(tr.doc, look.get());
        return { ...known, decorations: known.decorations.map(tr.mapping, tr.doc) };
      },
    },
    props: { decorations: (state) => key.getState(state)?.decorations },
    view: (view) => ({
      destroy: look.subscribe(() => view.dispatch(view.state.tr.setMeta(key, true))),
    }),
  });
