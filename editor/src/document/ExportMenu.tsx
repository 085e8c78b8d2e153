import { Download, FileCode, FileText } from "lucide-react";
import { api } from "../api/api";
import { EXPORT_FORMATS, type ExportFormat } from "../api/types";
import { useWords } from "../i18n/language";
import { notify, notifyError, notifyWarnings } from "../shell/notices";
import type { Provider } from "../sync/provider";
import { FoldingButton } from "../ui/IconButton";
import { Menu, MenuItem } from "../ui/Menu";

/** The browser may still be reading the file well after the click. */
const DOWNLOAD_LIFETIME_MS = 60_000;

function download(file: File): void {
  const href = URL.createObjectURL(file);
  Object.assign(document.createElement("a"), { href, download: file.name }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_LIFETIME_MS);
}

export function ExportMenu({ documentId, provider }: { documentId: string; provider: Provider }) {
  const words = useWords().exporting;

  async function exportAs(format: ExportFormat) {
    const done = notify({ tone: "busy", title: words.preparing, lines: [] });
    try {
      await provider.whenSaved();
      const { file, warnings } = await api.exportDocument(documentId, format);
      download(file);
      notifyWarnings(words.warnings, warnings);
    } catch (error) {
      notifyError(words.failed, error);
    } finally {
      done();
    }
  }

  return (
    <Menu align="end" trigger={<FoldingButton icon={Download} label={words.label} />}>
      {EXPORT_FORMATS.map((format) => (
        <MenuItem
          key={format}
          icon={format === "md" ? FileCode : FileText}
          label={words.formats[format]}
          onSelect={() => exportAs(format)}
        />
      ))}
    </Menu>
  );
}
