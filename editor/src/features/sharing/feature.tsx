/** Giving others access to a document, and giving up one's own. */

import { LogOut, UserPlus } from "lucide-react";
import { DOCUMENT_COMMAND } from "../../core/commands/command";
import type { BarProps, EditorFeature } from "../../core/registry/editorFeature";
import { bilingual } from "../../i18n/bilingual";
import { useStore } from "../../state/store";
import { openView, redirect } from "../../ui/router";
import { leave } from "./leaving";
import { ShareButton } from "./ShareButton";
import { words } from "./words";

/** It follows the connection's role, which changes when the document is handed over. */
function ShareDocumentButton({ opened: { info, provider } }: BarProps) {
  const { role } = useStore(provider.standing);
  return (
    role === "owner" && (
      <ShareButton subject={{ kind: "document", id: info.id }} within={info.project} />
    )
  );
}

export const feature: EditorFeature = {
  commands: [
    {
      id: "share",
      ...DOCUMENT_COMMAND,
      order: 40,
      label: bilingual("Share", "Partager"),
      search: "invite inviter",
      icon: UserPlus,
      enabled: ({ provider }) => provider.standing.get().role === "owner",
      run: () => openView("dialog", "share"),
    },
    {
      id: "leave",
      ...DOCUMENT_COMMAND,
      order: 130,
      label: bilingual("Leave the document", "Quitter le partage"),
      icon: LogOut,
      enabled: ({ provider }) => provider.standing.get().role !== "owner",
      async run({ provider }) {
        const { id, title } = provider.copy.info;
        if (await leave({ kind: "document", id }, title || words().untitled)) redirect("/");
      },
    },
  ],
  slots: { barActions: ShareDocumentButton },
};
