import type { Look } from "../../api/looks";
import { nodes } from "../../i18n/areas";

/** The words that an export adds to the text are in the document's language, not the reader's. */
export const printedWords = (look: Look | null) => nodes[look?.language === "fr" ? "fr" : "en"];
