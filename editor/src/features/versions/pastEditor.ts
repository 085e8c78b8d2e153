import { Editor, Extension } from "@tiptap/core";
import type { Node } from "@tiptap/pm/model";
import { Plugin } from "@tiptap/pm/state";
import { Decoration, DecorationSet } from "@tiptap/pm/view";
import type { AppliedTemplate } from "../../api/templates";
import type { Comparison, Difference } from "../../api/versions";
import type { OpenDocument } from "../../core/context";
import { figures } from "../../core/editing/figures";
import { outline } from "../../core/headings/sections";
import { schemaExtensions } from "../../core/schema/extensions";
import { element } from "../../core/views/element";
import { nodeViews } from "../../core/views/nodeViews";
import { Store } from "../../state/store";
import { numberDecorations } from "../footnotes/footnotes";
import { notesOf } from "../footnotes/numbering";
import { replacementDecorations } from "../review/inlineProposals";
import { type Replacement, within } from "../review/placement";
import { numbersAfter } from "../review/proposedNumbers";
import { differenceButtons } from "./differenceButtons";
import { differencesInText } from "./differences";

/** Gives what a difference removes and adds, as finely as it can be drawn. */
function replacementsOf(doc: Node, { from, to, added }: Difference): Replacement[] {
  const nodes = added.map(doc.type.schema.nodeFromJSON);
  const { parent, parentOffset } = doc.resolve(from);
  const removed = parent.content.cut(parentOffset, parentOffset + to - from).content;
  return parent.inlineContent ? [{ from, to, added: nodes }] : within(removed, nodes, from);
}

/** Footnotes are numbered as in the newer text. One that it lacks keeps its old number. */
function drawnDifferences(doc: Node, differences: Difference[], documentId: string): Decoration[] {
  const replacements = differences.flatMap((difference) => replacementsOf(doc, difference));
  const noteNumbers = new Map([...notesOf(doc).numbers, ...numbersAfter(doc, replacements)]);
  return [
    ...differences.map(({ from }) =>
      Decoration.widget(from, () => element("span", { class: "difference" }), { side: -Infinity }),
    ),
    ...replacements.flatMap((each) =>
      replacementDecorations(doc, each, "", { documentId, noteNumbers }),
    ),
    ...numberDecorations(doc, noteNumbers),
  ];
}

/**
 * A page that only shows: it has no tie to the live document.
 * Given `bringBack`, each difference has a button that calls it.
 */
export function pastEditor(
  holder: HTMLElement,
  { info, provider, template }: OpenDocument,
  past: Comparison & { look: AppliedTemplate },
  label: string,
  bringBack?: (difference: string) => void,
): Editor {
  const inText = differencesInText(past);
  const draw = (doc: Node) => [
    ...drawnDifferences(doc, inText, info.id),
    ...(bringBack ? differenceButtons(doc, inText, bringBack) : []),
  ];
  const changes = new Plugin<DecorationSet>({
    state: {
      init: (_config, { doc }) => DecorationSet.create(doc, draw(doc)),
      apply: (_tr, drawn) => drawn,
    },
    filterTransaction: (tr) => !tr.docChanged,
    props: {
      decorations(state) {
        return this.getState(state);
      },
    },
  });
  const plugins = [changes, figures(), outline(new Store<AppliedTemplate | null>(past.look))];
  return new Editor({
    element: holder,
    editable: false,
    injectCSS: false,
    content: { type: "doc", content: past.content },
    extensions: [
      // A new owner gives these views a state of their own, apart from the live editor's.
      ...schemaExtensions(nodeViews({ info, provider, template })),
      Extension.create({ name: "past", addProseMirrorPlugins: () => plugins }),
    ],
    editorProps: {
      attributes: { class: "prose", role: "document", tabindex: "0", "aria-label": label },
    },
  });
}
