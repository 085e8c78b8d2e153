/** Puts failures and warnings into the reader's language. The server's own sentences are English. */

import { areCausesLoaded, causeInFrench, storedNoticeInFrench } from "./causes";
import { language } from "./language";
import { type Failure, Problem, type Warning } from "./problem";
import { words } from "./words";

export function toFailure(error: unknown): Required<Failure> {
  if (error instanceof Problem)
    return { code: error.code, detail: error.detail, cause: error.cause };
  const detail = error instanceof Error ? error.message : String(error);
  return { code: "unexpected", detail, cause: null };
}

/** Codes for which the page knows better than the server what to do next. */
const OWN_WORDS = ["model_absent"];

function generalSentence(code: string): string {
  const sentences: Record<string, string> = words().errors;
  return sentences[code] ?? words().errors.unexpected;
}

/** With no French for its cause, the English follows the general sentence, so nothing is lost. */
function inFrench({ code, detail, cause }: Failure, general: string): string {
  const sentence = cause && causeInFrench(cause);
  if (sentence) return sentence;
  const isFromServer = detail !== "" && code !== "unexpected";
  return isFromServer && areCausesLoaded() ? `${general} ${words().original(detail)}` : general;
}

export function explainFailure(failure: Failure): string {
  const general = generalSentence(failure.code);
  if (OWN_WORDS.includes(failure.code)) return general;
  return language.get() === "en" ? failure.detail || general : inFrench(failure, general);
}

/** Says what went wrong, in the reader's language. */
export const explain = (error: unknown): string => explainFailure(toFailure(error));

function explainWarning({ code, message, cause }: Warning): string {
  if (language.get() === "en") return message;
  const general = storedNoticeInFrench(code) ?? words().notCarriedOver;
  return inFrench({ code, detail: message, cause }, general);
}

/** Gives each different warning once, in the reader's language. */
export const explainWarnings = (warnings: Warning[]) => [...new Set(warnings.map(explainWarning))];
