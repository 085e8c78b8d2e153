import type { Citation } from "../../../api/types";

const NUMBER_OR_RANGE = /\d{1,4}(?: ?[-‑–—] ?\d{1,4})?/g;

/** `[2]`, `[2, 5]` or `[2-5]`, as the server reads them. */
export const CITED = new RegExp(
  `\\[(${NUMBER_OR_RANGE.source}(?: ?[,;] ?${NUMBER_OR_RANGE.source})*)\\](?!\\()`,
);

/**
 * Gives the citations that some numbers in brackets stand for. A number that is none, or a range
 * that covers one such, is given as it is written.
 */
export function citedIn(written: string, citations: Citation[]): (Citation | string)[] {
  return (written.match(NUMBER_OR_RANGE) ?? []).flatMap<Citation | string>((part) => {
    const [first = 0, last = first] = part.split(/\D+/).map(Number);
    const covered = citations.filter(({ number }) => first <= number && number <= last);
    const isWhole = covered.length > 0 && covered.length === last - first + 1;
    return isWhole ? covered.toSorted((one, other) => one.number - other.number) : part;
  });
}

const CODE_OR_CITED = new RegExp(`(\`+|~{3,})[^]*?\\1| ?(?:${CITED.source})+`, "g");

const escaped = (text: string) => text.replace(/[!-/:-@[-`{-~]/g, "\\$&");

const QUOTING_ADDRESS = /(\/d\/\w+)\?at=[^\s)>]*/g;

function named(citation: Citation, unnamed: string): string {
  const name = escaped(citation.private ? unnamed : citation.title || String(citation.number));
  return citation.document_id ? `[${name}](/d/${citation.document_id})` : name;
}

/**
 * Outside the thread a number means nothing, so each gives way to its source's name and link.
 * No link quotes its source, and a private one is called `unnamed`.
 */
export function withSourcesNamed(markdown: string, citations: Citation[], unnamed: string): string {
  return markdown.replace(QUOTING_ADDRESS, "$1").replace(CODE_OR_CITED, (found, fence?: string) => {
    const parts = fence ? [] : citedIn(found, citations);
    const names = citations
      .filter((citation) => parts.includes(citation))
      .map((citation) => named(citation, unnamed));
    const others = parts.flatMap((part) => (typeof part === "string" ? ` \\[${part}\\]` : []));
    return names.length > 0 ? ` (${[...new Set(names)].join(", ")})${others.join("")}` : found;
  });
}
