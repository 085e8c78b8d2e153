import { Editor, Extension, type JSONContent } from "@tiptap/core";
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
import { place } from "../review/placement";
import { schemaExtensions } from "../schema/extensions";
import { Store } from "../shell/store";
import { element } from "../views/element";
import { nodeViews } from "../views/nodeViews";

/** A change of look is told in words, and not as its YAML. */
function withoutLook(change: Comparison["changes"][number]) {
  if (!change.look) return change;
  const isText = ({ type }: JSONContent) => type !== "frontMatter";
  const [blocks, after] = [change.blocks.filter(isText), change.after.filter(isText)];
  if (JSON.stringify(blocks) === JSON.stringify(after)) return [];
  return { ...change, index: change.index + change.blocks.length - blocks.length, blocks, after };
}

function drawnChanges(doc: Node, { changes }: Comparison, documentId: string): DecorationSet {
  const placed = changes.flatMap(withoutLook).flatMap((change) => place(change, doc) ?? []);
  const decorations = placed.flatMap(({ from, replacements }) => [
    Decoration.widget(from, () => element("span", { class: "difference" }), { side: -Infinity }),
    ...replacements.flatMap((each) => replacementDecorations(doc, each, "", documentId)),
  ]);
  return DecorationSet.create(doc, decorations);
}

/** A page that only shows: it has no tie to the live document. */
export function pastEditor(
  holder: HTMLElement,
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
    element: holder,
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
