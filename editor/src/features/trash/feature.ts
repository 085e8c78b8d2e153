/** Moving the open document to the trash. */

import { Trash2 } from "lucide-react";
import { DOCUMENT_COMMAND } from "../../core/commands/command";
import type { EditorFeature } from "../../core/registry/editorFeature";
import { bilingual } from "../../i18n/bilingual";
import { notifyError } from "../../ui/notices";
import { redirect } from "../../ui/router";
import { moveToTrash } from "./trashing";
import { words } from "./words";

export const feature: EditorFeature = {
  commands: [
    {
      id: "trash",
      ...DOCUMENT_COMMAND,
      order: 120,
      label: bilingual("Delete the document", "Supprimer le document"),
      search: "trash corbeille",
      icon: Trash2,
      enabled: ({ provider }) => provider.standing.get().role === "owner",
      async run({ provider }) {
        const { id, title } = provider.copy.info;
        try {
          await provider.whenSaved();
        } catch (error) {
          return notifyError(words().trash.notDeleted, error);
        }
        if (await moveToTrash(id, title)) redirect("/");
      },
    },
  ],
};
