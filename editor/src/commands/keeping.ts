import { History, LogOut, Trash2 } from "lucide-react";
import { documents } from "../i18n/areas/documents";
import { bilingual } from "../i18n/bilingual";
import { words } from "../i18n/language";
import { leave } from "../sharing/leaving";
import { notifyError } from "../shell/notices";
import { openView, redirect } from "../shell/router";
import { moveToTrash } from "../trash/trashing";
import type { Command } from "./command";
import { WITH_ACCOUNT } from "./document";

export const KEEPING: Command[] = [
  {
    id: "versions",
    ...WITH_ACCOUNT,
    label: bilingual(documents.en.versions, documents.fr.versions),
    search: "restore compare restaurer comparer",
    icon: History,
    run: () => openView("panel", "versions"),
  },
  {
    id: "trash",
    ...WITH_ACCOUNT,
    label: bilingual("Delete the document", "Supprimer le document"),
    search: "trash corbeille",
    icon: Trash2,
    enabled: ({ info }) => info.role === "owner",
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
  {
    id: "leave",
    ...WITH_ACCOUNT,
    label: bilingual("Leave the document", "Quitter le partage"),
    icon: LogOut,
    enabled: ({ info }) => info.role !== "owner",
    async run({ provider }) {
      const { id, title } = provider.copy.info;
      if (await leave({ kind: "document", id }, title || words().untitled)) redirect("/");
    },
  },
];
