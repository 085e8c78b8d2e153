/** The document as Markdown, to read and to edit in place of the page. */

import { FileCode } from "lucide-react";
import { DOCUMENT_COMMAND } from "../../core/commands/command";
import type { EditorFeature } from "../../core/registry/editorFeature";
import { bilingual } from "../../i18n/bilingual";
import { lazyPart } from "../../ui/upgrade";
import { isSourceShown, showSource } from "./sourceAddress";

export const feature: EditorFeature = {
  commands: [
    {
      id: "source",
      ...DOCUMENT_COMMAND,
      order: 10,
      label: bilingual("Markdown source", "Source Markdown"),
      icon: FileCode,
      enabled: () => !isSourceShown(),
      run: () => showSource(true),
    },
  ],
  views: { source: lazyPart(() => import("./SourceView")) },
  coversPage: isSourceShown,
};
