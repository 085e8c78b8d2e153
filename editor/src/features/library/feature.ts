/** What the library offers from the page of a document. */

import { Copy } from "lucide-react";
import { api } from "../../api/api";
import { DOCUMENT_COMMAND } from "../../core/commands/command";
import type { EditorFeature } from "../../core/registry/editorFeature";
import { bilingual } from "../../i18n/bilingual";
import { notifyDone, notifyError } from "../../ui/notices";
import { navigate } from "../../ui/router";
import { words } from "./words";

export const feature: EditorFeature = {
  commands: [
    {
      id: "copy-document",
      ...DOCUMENT_COMMAND,
      order: 110,
      label: bilingual("Make a copy of the document", "Faire une copie du document"),
      icon: Copy,
      async run({ provider }) {
        try {
          await provider.whenSaved();
          const { id, title } = await api.duplicate(provider.copy.info.id);
          await navigate(`/d/${id}`);
          notifyDone(words().library.copied(title || words().untitled));
        } catch (error) {
          notifyError(words().library.notCopied, error);
        }
      },
    },
  ],
};
