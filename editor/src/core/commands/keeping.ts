import { Copy, FileInput, History, LogOut, Trash2 } from "lucide-react";
import { api } from "../../api/api";
import { mayWrite } from "../../api/types";
import { leave } from "../../features/sharing/leaving";
import { moveToTrash } from "../../features/trash/trashing";
import { documents } from "../../i18n/areas/documents";
import { bilingual } from "../../i18n/bilingual";
import { words } from "../../i18n/language";
import { notifyDone, notifyError } from "../../ui/notices";
import { navigate, openView, redirect } from "../../ui/router";
import type { Command } from "./command";
import { WITH_ACCOUNT } from "./document";

export const KEEPING: Command[] = [
  {
    id: "versions",
    ...WITH_ACCOUNT,
    label: bilingual(documents.en.versions, documents.fr.versions),
    search: "restore compare restaurer comparer",
    icon: History,
    enabled: ({ provider }) => mayWrite(provider.status.get().role),
    run: () => openView("panel", "versions"),
  },
  {
    id: "origin",
    ...WITH_ACCOUNT,
    label: bilingual("Imported from…", "Importé de…"),
    search: "original file fichier origine",
    icon: FileInput,
    enabled: ({ origin }) => origin.get() !== null,
    run: () => openView("dialog", "origin"),
  },
  {
    id: "copy-document",
    ...WITH_ACCOUNT,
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
