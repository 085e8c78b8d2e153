import type { AppliedTemplate } from "../../api/templates";
import { PRINTED_LABELS } from "../schema/printedLabels";

/**
 * Gives the words that an export adds to the text: in the document's language, not the reader's.
 */
export const printedWords = (look: AppliedTemplate | null) =>
  PRINTED_LABELS[look?.language === "fr" ? "fr" : "en"];
