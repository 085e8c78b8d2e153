/** Pasted Markdown becomes formatting. The server reads it, since the one reader lives there. */

import type { Editor, JSONContent } from "@tiptap/core";
import { Fragment, type Node, Slice } from "@tiptap/pm/model";
import { Plugin } from "@tiptap/pm/state";
import { api } from "../api/api";
import { words } from "../i18n/language";
import { isA, nodeType } from "../schema/types";
import { notifyError, notifyWarnings } from "../shell/notices";
import type { History } from "../sync/history";
import { isColouredText, programmingLanguage } from "./codeEditors";
import { HeldPlace } from "./heldPlace";
import { markdownSlice } from "./markdownSlice";
import { dialectOf, plainSlice, withListsEnded } from "./plainText";

const PATIENCE_MS = 3000;
const CHARACTERS_PER_MS = 100;

/** What the pasted text may refer to. Only the labels of footnotes matter. */
function definitionsIn(doc: Node): JSONContent[] {
  const found: JSONContent[] = [];
  doc.descendants((node) => {
    if (isA(node, "linkDefinition", "footnoteDefinition")) found.push(node.copy().toJSON());
    return !node.isTextblock;
  });
  return found;
}

async function readBlocks(text: string, doc: Node): Promise<Node[]> {
  const lines = dialectOf(text) === "notes" ? withListsEnded(text) : text;
  const { content, warnings } = await api.readMarkdown(
    text.includes("\n") ? lines : lines.trim(),
    definitionsIn(doc),
    AbortSignal.timeout(PATIENCE_MS + Math.ceil(text.length / CHARACTERS_PER_MS)),
  );
  notifyWarnings(words().clipboard.pasteWarnings, warnings);
  return content.map(doc.type.schema.nodeFromJSON);
}

export function markdownPasting(editor: Editor, history: History): Plugin {
  let asPlainText = false;
  let earlierPastes: Promise<unknown> = Promise.resolve();

  async function pasteMarkdown(text: string, place: HeldPlace, earlier: Promise<unknown>) {
    const blocks = await readBlocks(text, editor.state.doc).catch((error: unknown) => {
      notifyError(words().clipboard.pastedPlain, error);
      return [];
    });
    await earlier;
    if (editor.isDestroyed) return;
    history.asOneStep(() => place.fill(($at) => markdownSlice(text, blocks, $at)));
  }

  return new Plugin({
    props: {
      clipboardTextParser: plainSlice,
      // This runs just before `handlePaste`, which is not told of Shift or of code at the cursor.
      transformPasted(slice, _view, plain) {
        asPlainText = plain;
        return slice;
      },
      handlePaste({ state }, { clipboardData }) {
        const text = clipboardData?.getData("text/plain").replace(/\r\n?/g, "\n");
        if (!clipboardData || !text || asPlainText) return false;
        const html = clipboardData.getData("text/html");
        const language = programmingLanguage(clipboardData);
        if (language) {
          const code = nodeType(state.schema, "codeBlock");
          const lines = text.replace(/\n+$/, "");
          const asCode = () =>
            new Slice(Fragment.from(code.create({ language }, state.schema.text(lines))), 0, 0);
          const content = lines.includes("\n") ? asCode : plainSlice.bind(null, text);
          history.asOneStep(() => new HeldPlace(editor).fill(content));
          return true;
        }
        if (dialectOf(text) === "plain" || (html && !isColouredText(html))) return false;
        const pasted = pasteMarkdown(text, new HeldPlace(editor), earlierPastes);
        earlierPastes = pasted.catch(reportError);
        return true;
      },
    },
  });
}
