import { bilingual } from "../bilingual";

export const exporting = bilingual(
  {
    label: "Export",
    formats: { pdf: "PDF", docx: "Word (DOCX)", odt: "OpenDocument (ODT)", md: "Markdown" },
    preparing: "Preparing the file…",
    failed: "The export failed",
    warnings: "Exported, with warnings",
  },
  {
    label: "Exporter",
    formats: { pdf: "PDF", docx: "Word (DOCX)", odt: "OpenDocument (ODT)", md: "Markdown" },
    preparing: "Préparation du fichier…",
    failed: "L’export a échoué",
    warnings: "Exporté, avec des avertissements",
  },
);
