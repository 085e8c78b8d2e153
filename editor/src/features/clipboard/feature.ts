/** Copying as Markdown, and pasting from Markdown, web pages and word processors. */

import type { EditorFeature } from "../../core/registry/editorFeature";
import { documentImages } from "../images/images";
import { markdownCopying } from "./copying";
import { markdownPasting } from "./pasting";
import { richPasting } from "./richPasting";

export const feature: EditorFeature = {
  plugins: (opened, editor) => ({
    input: [
      richPasting(editor.schema, documentImages(opened), () => editor.state.doc),
      markdownPasting(editor, opened.provider.history),
      markdownCopying(opened.template.hidesProperties),
    ],
  }),
};
