/** What a document's page says of the file that it was imported from. */

import { FileInput } from "lucide-react";
import { imports } from "../../api/imports";
import { hasAccount } from "../../core/account/account";
import { DOCUMENT_COMMAND } from "../../core/commands/command";
import type { ContextProps, EditorFeature } from "../../core/registry/editorFeature";
import { bilingual } from "../../i18n/bilingual";
import { useStore } from "../../state/store";
import { openView, useQuery } from "../../ui/router";
import { lazyPart } from "../../ui/upgrade";
import { originOf } from "./origin";

const OriginDialog = lazyPart(() => import("./OriginDialog"));

function OpenOriginDialog({ context }: ContextProps) {
  const origin = useStore(originOf(context));
  const isOpen = useQuery("dialog") === "origin";
  const { role } = useStore(context.provider.standing);
  return isOpen && origin && <OriginDialog id={context.info.id} role={role} origin={origin} />;
}

export const feature: EditorFeature = {
  commands: [
    {
      id: "origin",
      ...DOCUMENT_COMMAND,
      order: 100,
      label: bilingual("Imported from…", "Importé de…"),
      search: "original file fichier origine",
      icon: FileInput,
      enabled: (context) => originOf(context).get() !== null,
      run: () => openView("dialog", "origin"),
    },
  ],
  slots: { overPage: OpenOriginDialog },
  start(context) {
    if (!hasAccount()) return;
    imports.origin(context.info.id).then(
      ({ original }) => originOf(context).set(original),
      (error: unknown) => console.warn("Whether it was imported is not known.", error),
    );
  },
};
