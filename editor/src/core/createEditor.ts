import { Editor, Extension } from "@tiptap/core";
import { dropCursor } from "@tiptap/pm/dropcursor";
import { gapCursor } from "@tiptap/pm/gapcursor";
import type { Plugin } from "@tiptap/pm/state";
import { Selection } from "@tiptap/pm/state";
import { collaboration } from "./collaboration/collaboration";
import { crashRecovery } from "./collaboration/crashRecovery";
import type { OpenDocument } from "./context";
import { cursorHints } from "./editing/cursorHints";
import { distinctNodes } from "./editing/distinctNodes";
import { figures } from "./editing/figures";
import { frontMatterGuard } from "./editing/frontMatterGuard";
import { hollowContainers } from "./editing/hollowContainers";
import { editingKeys } from "./editing/keys";
import { longText } from "./editing/longText";
import { markdownShortcuts } from "./editing/markdownShortcuts";
import { markKeeping } from "./editing/marks";
import { tabKey } from "./editing/tabKey";
import { tableSelection } from "./editing/tables";
import { wholeCharacters } from "./editing/wholeCharacters";
import { outline } from "./headings/sections";
import type { StagedPlugins } from "./registry/editorFeature";
import { editorFeatures } from "./registry/editorRegistry";
import { schemaExtensions } from "./schema/extensions";
import { nodeViews } from "./views/nodeViews";
import { typingBesideNodes } from "./views/typingBesideNodes";
import { words } from "./words";

/** Lists the plugins in the order in which they are asked: the core's, among the features'. */
function pluginsOf(opened: OpenDocument, editor: Editor): Plugin[] {
  const { template } = opened;
  const added = editorFeatures().map((feature) => feature.plugins?.(opened, editor));
  const atStage = (stage: keyof StagedPlugins) => added.flatMap((staged) => staged?.[stage] ?? []);
  return [
    ...atStage("beforeKeys"),
    editingKeys(() => editor.commands.undoInputRule()),
    tabKey(),
    frontMatterGuard(template.hidesProperties),
    hollowContainers(),
    markKeeping(),
    distinctNodes(),
    wholeCharacters(),
    ...atStage("input"),
    typingBesideNodes(),
    cursorHints(editor),
    ...atStage("decorations"),
    figures(),
    outline(template.reader.look),
    longText(),
    gapCursor(),
    dropCursor({ color: "var(--accent)", width: 2 }),
    tableSelection(),
  ];
}

const editing = (opened: OpenDocument) =>
  Extension.create({
    name: "editing",
    priority: 200,
    addInputRules() {
      const added = editorFeatures().flatMap((feature) => feature.inputRules?.(opened) ?? []);
      return [...markdownShortcuts(this.editor.schema), ...added];
    },
    addProseMirrorPlugins() {
      return pluginsOf(opened, this.editor);
    },
  });

/** Makes an editor on a document that has already arrived. Making one writes nothing to it. */
export function createEditor(place: HTMLElement, opened: OpenDocument): Editor {
  const { provider } = opened;
  const editor = new Editor({
    element: place,
    editable: provider.status.get().writable,
    injectCSS: false,
    enableContentCheck: true,
    onContentError: ({ error }) => console.error("The document does not fit the schema.", error),
    enableCoreExtensions: { delete: false, tabindex: false },
    extensions: [
      ...schemaExtensions(nodeViews(opened)),
      collaboration(provider),
      crashRecovery(provider),
      editing(opened),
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
