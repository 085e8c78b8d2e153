/** Saving the document as a file, in each format that the server writes. */

import { Download } from "lucide-react";
import { EXPORT_FORMATS, type ExportFormat } from "../../api/types";
import { type Command, DOCUMENT_COMMAND } from "../../core/commands/command";
import type { BarProps, EditorFeature } from "../../core/registry/editorFeature";
import { bilingual } from "../../i18n/bilingual";
import { ExportMenu, exportAs, hasImageFiles } from "./ExportMenu";
import { FORMAT_NAMES } from "./formatNames";

const exportCommand = (format: ExportFormat): Command => ({
  id: `export-${format}`,
  ...DOCUMENT_COMMAND,
  forGuests: true,
  order: 20,
  label: bilingual(
    `Export: ${FORMAT_NAMES[format].en}`,
    `Exporter\u00a0: ${FORMAT_NAMES[format].fr}`,
  ),
  search: "download télécharger print imprimer",
  icon: Download,
  enabled: ({ editor }) => format !== "zip" || hasImageFiles(editor),
  run: ({ info, provider }) => exportAs(info.id, provider, format),
});

function ExportButton({ opened: { info, provider }, context }: BarProps) {
  return <ExportMenu documentId={info.id} provider={provider} editor={context?.editor ?? null} />;
}

export const feature: EditorFeature = {
  commands: [...EXPORT_FORMATS, "zip" as const].map(exportCommand),
  slots: { barActions: ExportButton },
};
