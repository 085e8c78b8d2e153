import { bilingual } from "../../i18n/bilingual";

/** What each format is called. The commands' labels need both languages. */
export const FORMAT_NAMES = {
  pdf: bilingual("PDF", "PDF"),
  docx: bilingual("Word (DOCX)", "Word (DOCX)"),
  odt: bilingual("OpenDocument (ODT)", "OpenDocument (ODT)"),
  html: bilingual("Web page (HTML)", "Page web (HTML)"),
  md: bilingual("Markdown", "Markdown"),
  zip: bilingual("Markdown with images (zip)", "Markdown et images (zip)"),
};
