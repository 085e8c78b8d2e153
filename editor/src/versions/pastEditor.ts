import { Editor, Extension } from "@tiptap/core";
import type { Node } from "@tiptap/pm/model";
import { Plugin } from "@tiptap/pm/state";
import { Decoration, DecorationSet } from "@tiptap/pm/view";
import type { Look } from "../api/looks";
import type { Comparison } from "../api/versions";
import { figures } from "../images/figures";
import { Images } from "../images/images";
import type { DocumentLook } from "../look/documentLook";
import { outline } from "../look/outline";
import { footnotes } from "../notes/footnotes";
import { replacementDecorations } from "../review/inlineProposals";
import { schemaExtensions } from "../schema/extensions";
import { Store } from "../shell/store";
import { element } from "../views/element";
import { nodeViews } from "../views/nodeViews";
import { differences } from "./differences";

function drawnChanges(doc: Node, { changes }: Comparison, documentId: string): DecorationSet {
  const decorations = differences(doc, changes).flatMap(({ from, replacements }) => [
    Decoration.widget(from, () => element("span", { class: "difference" }), { side: -Infinity }),
    ...replacements.flatMap((each) => replacementDecorations(doc, each, "", documentId)),
  ]);
  return DecorationSet.create(doc, decorations);
}

/** A page that only shows: it has no tie to the live document. */
export function pastEditor(
  place: HTMLElement,
  live: DocumentLook,
  past: Comparison & { look: Look },
  label: string,
): Editor {
  const { documentId, provider } = live;
  const changes = new Plugin<DecorationSet>({
    state: {
      init: (_config, { doc }) => drawnChanges(doc, past, documentId),
      apply: (_tr, drawn) => drawn,
    },
    filterTransaction: (tr) => !tr.docChanged,
    props: {
      decorations(state) {
        return this.getState(state);
      },
    },
  });
  const plugins = [changes, footnotes(), figures(), outline(new Store<Look | null>(past.look))];
  return new Editor({
    element: place,
    editable: false,
    injectCSS: false,
    content: { type: "doc", content: past.content },
    extensions: [
      ...schemaExtensions(nodeViews(live, new Images(documentId, provider))),
      Extension.create({ name: "past", addProseMirrorPlugins: () => plugins }),
    ],
    editorProps: {
      attributes: { class: "prose", role: "document", tabindex: "0", "aria-label": label },
    },
  });
}
