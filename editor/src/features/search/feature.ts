/** The way from a document to the search of all documents. */

import { TextSearch } from "lucide-react";
import { DOCUMENT_COMMAND } from "../../core/commands/command";
import type { EditorFeature } from "../../core/registry/editorFeature";
import { bilingual } from "../../i18n/bilingual";
import { navigate } from "../../ui/router";

export const feature: EditorFeature = {
  commands: [
    {
      id: "search",
      ...DOCUMENT_COMMAND,
      order: 70,
      label: bilingual("Search all documents", "Chercher dans tous les documents"),
      icon: TextSearch,
      run: () => navigate("/?q="),
    },
  ],
};
