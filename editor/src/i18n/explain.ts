import { Problem } from "../api/request";
import type { Failure } from "../api/types";
import { language, words } from "./language";

export function toFailure(error: unknown): Failure {
  if (error instanceof Problem) return { code: error.code, detail: error.detail };
  return { code: "unexpected", detail: error instanceof Error ? error.message : String(error) };
}

/** Codes whose English detail names a cause, a place or a limit that no translation has. */
const DETAILED =
  /^(model_(?!absent|blind|busy)|missing_target|ambiguous_target|broken_diagram|bad_front_matter|bad_template|missing_pango|unreadable_file|too_large|invalid|unexpected)/;

export function explainFailure({ code, detail }: Failure): string {
  const translations: Record<string, string> = words().errors;
  const translated = translations[code];
  if (!translated) return detail || words().errors.unexpected;
  if (!detail) return translated;
  if (language.get() === "en") return detail;
  return DETAILED.test(code) ? `${translated} (${detail})` : translated;
}

/** What went wrong, in the reader's language. */
export const explain = (error: unknown): string => explainFailure(toFailure(error));
