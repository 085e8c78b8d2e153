import { Editor, Extension } from "@tiptap/core";
import { dropCursor } from "@tiptap/pm/dropcursor";
import { gapCursor } from "@tiptap/pm/gapcursor";
import { type Command, Selection } from "@tiptap/pm/state";
import { markdownCopying } from "../features/clipboard/copying";
import { markdownPasting } from "../features/clipboard/pasting";
import { richPasting } from "../features/clipboard/richPasting";
import { anchors } from "../features/comments/anchors";
import { foundHighlights } from "../features/find/foundHighlights";
import { footnotes } from "../features/footnotes/footnotes";
import { imageGestures } from "../features/images/imageGestures";
import { Images } from "../features/images/images";
import { editLights } from "../features/review/editLights";
import { inlineProposals } from "../features/review/inlineProposals";
import { slashQuery } from "../features/slash/slashQuery";
import { typographyAtLineEnd, typographyRule } from "../features/typography/typing";
import { words } from "../i18n/language";
import type { DocumentLook } from "../sync/template/documentTemplate";
import { collaboration } from "./collaboration/collaboration";
import { crashRecovery } from "./collaboration/crashRecovery";
import { cursorHints } from "./editing/cursorHints";
import { distinctNodes } from "./editing/distinctNodes";
import { figures } from "./editing/figures";
import { frontMatterGuard } from "./editing/frontMatterGuard";
import { hollowContainers } from "./editing/hollowContainers";
import { editingKeys } from "./editing/keys";
import { linkGestures } from "./editing/links";
import { longText } from "./editing/longText";
import { linkAddressAtLineEnd, markdownShortcuts } from "./editing/markdownShortcuts";
import { markKeeping } from "./editing/marks";
import { tabKey } from "./editing/tabKey";
import { tableSelection } from "./editing/tables";
import { wholeCharacters } from "./editing/wholeCharacters";
import { outline } from "./headings/sections";
import { schemaExtensions } from "./schema/extensions";
import { nodeViews } from "./views/nodeViews";
import { typingBesideNodes } from "./views/typingBesideNodes";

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
