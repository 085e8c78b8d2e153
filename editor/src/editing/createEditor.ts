import { Editor, Extension } from "@tiptap/core";
import { dropCursor } from "@tiptap/pm/dropcursor";
import { gapCursor } from "@tiptap/pm/gapcursor";
import { type Command, Selection } from "@tiptap/pm/state";
import { markdownCopying } from "../clipboard/copying";
import { markdownPasting } from "../clipboard/pasting";
import { richPasting } from "../clipboard/richPasting";
import { anchors } from "../comments/anchors";
import { foundHighlights } from "../find/foundHighlights";
import { words } from "../i18n/language";
import { figures } from "../images/figures";
import { imageGestures } from "../images/imageGestures";
import { Images } from "../images/images";
import type { DocumentLook } from "../look/documentLook";
import { outline } from "../look/outline";
import { footnotes } from "../notes/footnotes";
import { editLights } from "../review/editLights";
import { inlineProposals } from "../review/inlineProposals";
import { schemaExtensions } from "../schema/extensions";
import { slashQuery } from "../slash/slashQuery";
import { typographyAtLineEnd, typographyRule } from "../typography/typing";
import { nodeViews } from "../views/nodeViews";
import { typingBesideNodes } from "../views/typingBesideNodes";
import { collaboration } from "./collaboration";
import { crashRecovery } from "./crashRecovery";
import { cursorHints } from "./cursorHints";
import { distinctNodes } from "./distinctNodes";
import { frontMatterGuard } from "./frontMatterGuard";
import { hollowContainers } from "./hollowContainers";
import { editingKeys } from "./keys";
import { linkGestures } from "./links";
import { longText } from "./longText";
import { linkAddressAtLineEnd, markdownShortcuts } from "./markdownShortcuts";
import { markKeeping } from "./marks";
import { tabKey } from "./tabKey";
import { tableSelection } from "./tables";
import { wholeCharacters } from "./wholeCharacters";

const editing = ({ documentId, provider, reader }: DocumentLook, images: Images) =>
  Extension.create({
    name: "editing",
    priority: 200,
    addInputRules() {
      return [...markdownShortcuts(this.editor.schema), typographyRule(reader.look)];
    },
    addProseMirrorPlugins() {
      const { editor } = this;
      const hidesProperties = () => reader.look.get()?.plain ?? false;
      return [
        footnotes(),
        linkAddressAtLineEnd(),
        typographyAtLineEnd(reader.look),
        editingKeys(() => editor.commands.undoInputRule()),
        tabKey(),
        frontMatterGuard(hidesProperties),
        hollowContainers(),
        markKeeping(),
        distinctNodes(),
        wholeCharacters(),
        linkGestures(),
        images.plugin,
        imageGestures(),
        typingBesideNodes(),
        richPasting(editor.schema, images, () => editor.state.doc),
        markdownPasting(editor, provider.history),
        markdownCopying(hidesProperties),
        cursorHints(editor),
        editLights(provider),
        inlineProposals(documentId),
        anchors(),
        figures(),
        outline(reader.look),
        slashQuery(),
        foundHighlights(),
        longText(),
        gapCursor(),
        dropCursor({ color: "var(--accent)", width: 2 }),
        tableSelection(),
      ];
    },
  });

/** An editor on a document that has already arrived. Making one writes nothing to it. */
export function createEditor(place: HTMLElement, look: DocumentLook): Editor {
  const { documentId, provider } = look;
  const images = new Images(documentId, provider);
  const editor = new Editor({
    element: place,
    editable: provider.status.get().writable,
    injectCSS: false,
    enableContentCheck: true,
    onContentError: ({ error }) => console.error("The document does not fit the schema.", error),
    enableCoreExtensions: { delete: false, tabindex: false },
    extensions: [
      ...schemaExtensions(nodeViews(look, images)),
      collaboration(provider),
      crashRecovery(provider),
      editing(look, images),
    ],
    editorProps: {
      scrollMargin: 80,
      scrollThreshold: 40,
      attributes: () => ({
        class: "prose",
        role: "textbox",
        tabindex: "0",
        "aria-multiline": "true",
        "aria-label": words().page.label,
      }),
    },
  });
  // Before each change that it draws, React walks all of a focused text to find the selection,
  // unless the element has this property. ProseMirror keeps the selection itself.
  Object.assign(editor.view.dom, { selectionStart: 0 });
  editor.view.dispatch(editor.state.tr.setSelection(firstCursor(editor)));
  return editor;
}

function firstCursor({ state: { doc } }: Editor): Selection {
  return Selection.findFrom(doc.resolve(0), 1, true) ?? Selection.atStart(doc);
}

/** Runs a command from outside the page, and gives the page the focus back. */
export function run({ view }: Editor, command: Command): void {
  command(view.state, view.dispatch, view);
  view.focus();
}
