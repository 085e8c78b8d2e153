/** The history of a document: its versions, their comparison and their restoring. */

import { History } from "lucide-react";
import { mayWrite } from "../../api/types";
import { DOCUMENT_COMMAND } from "../../core/commands/command";
import { openPanel, useOpenPanel } from "../../core/panels";
import type { BarProps, ContextProps, EditorFeature } from "../../core/registry/editorFeature";
import { bilingual } from "../../i18n/bilingual";
import { useBilingual } from "../../i18n/language";
import { useStore } from "../../state/store";
import { IconButton } from "../../ui/IconButton";
import { closeView, useQuery } from "../../ui/router";
import { lazyPart } from "../../ui/upgrade";
import { tellOfRestores } from "./restoreNews";
import { isVersionShown } from "./versionAddress";

const VersionsPanel = lazyPart(() => import("./VersionsPanel"));

const LABEL = bilingual("Version history", "Historique des versions");

function VersionsButton({ opened }: BarProps) {
  const label = useBilingual(LABEL);
  const isOpen = useQuery("panel") === "versions";
  const { role } = useStore(opened.provider.standing);
  return (
    mayWrite(role) && (
      <IconButton
        id="versions-button"
        icon={History}
        label={label}
        aria-expanded={isOpen}
        onClick={() => (isOpen ? closeView("panel") : openPanel("versions"))}
      />
    )
  );
}

function OpenVersionsPanel({ context }: ContextProps) {
  return useOpenPanel() === "versions" && <VersionsPanel context={context} />;
}

export const feature: EditorFeature = {
  commands: [
    {
      id: "versions",
      ...DOCUMENT_COMMAND,
      order: 90,
      label: LABEL,
      search: "restore compare restaurer comparer",
      icon: History,
      enabled: ({ provider }) => mayWrite(provider.status.get().role),
      run: () => openPanel("versions"),
    },
  ],
  slots: { barStart: VersionsButton, panels: OpenVersionsPanel },
  coversPage: isVersionShown,
  start: ({ provider }) => tellOfRestores(provider),
};
