import { inFrench, noticeInFrench } from "./fromServer";
import { language } from "./language";
import { type Failure, Problem, type Warning } from "./problem";
import { words } from "./words";

export function toFailure(error: unknown): Failure {
  if (error instanceof Problem) return { code: error.code, detail: error.detail };
  return { code: "unexpected", detail: error instanceof Error ? error.message : String(error) };
}

/** Codes for which the page knows better than the server what to do next. */
const OWN_WORDS = ["model_absent"];

export function explainFailure({ code, detail }: Failure): string {
  const sentences: Record<string, string> = words().errors;
  const general = sentences[code] ?? words().errors.unexpected;
  if (!detail || OWN_WORDS.includes(code)) return general;
  return language.get() === "en" ? detail : inFrench(detail, general);
}

/** Says what went wrong, in the reader's language. */
export const explain = (error: unknown): string => explainFailure(toFailure(error));

/** Gives each different warning once, in the reader's language. */
export function explainWarnings(warnings: Warning[]): string[] {
  const lines = warnings.map(({ code, message, document }) => {
    const failure = () => explainFailure({ code, detail: message });
    const said = language.get() === "en" ? message : (noticeInFrench(code, message) ?? failure());
    return document ? words().labelled(document) + said : said;
  });
  return [...new Set(lines)];
}
