/** Pasted Markdown becomes formatting. */

import type { Editor } from "@tiptap/core";
import { Fragment, Slice } from "@tiptap/pm/model";
import { Plugin } from "@tiptap/pm/state";
import { nodeType } from "../../core/schema/types";
import type { History } from "../../sync/history";
import { notifyError } from "../../ui/notices";
import { isColouredText, programmingLanguage } from "./codeEditors";
import { HeldPlace } from "./heldPlace";
import { markdownSlice } from "./markdownSlice";
import { dialectOf, plainSlice, withListsEnded } from "./plainText";
import { readMarkdown } from "./readMarkdown";
import { words } from "./words";

/** A single line loses its indent, which would make code of it. */
function asMarkdown(text: string): string {
  if (!text.includes("\n")) return text.trim();
  return dialectOf(text) === "notes" ? withListsEnded(text) : text;
}

export function markdownPasting(editor: Editor, history: History): Plugin {
  let asPlainText = false;
  let earlierPastes: Promise<unknown> = Promise.resolve();

  async function pasteMarkdown(text: string, place: HeldPlace, earlier: Promise<unknown>) {
    const blocks = await readMarkdown(asMarkdown(text), editor.state.doc).catch(
      (error: unknown) => {
        notifyError(words().clipboard.pastedPlain, error);
        return [];
      },
    );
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
