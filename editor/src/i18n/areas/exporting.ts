import { bilingual } from "../bilingual";

export const exporting = bilingual(
  {
    label: "Export",
    formats: {
      pdf: "PDF",
      docx: "Word (DOCX)",
      odt: "OpenDocument (ODT)",
      html: "Web page (HTML)",
      md: "Markdown",
      zip: "Markdown with images (zip)",
    },
    preparing: "Preparing the file…",
    failed: "The export failed",
    warnings: "Exported, with warnings",
  },
  {
    label: "Exporter",
    formats: {
      pdf: "PDF",
      docx: "Word (DOCX)",
      odt: "OpenDocument (ODT)",
      html: "Page web (HTML)",
      md: "Markdown",
      zip: "Markdown et images (zip)",
    },
    preparing: "Préparation du fichier…",
    failed: "L’export a échoué",
    warnings: "Exporté, avec des avertissements",
  },
);
