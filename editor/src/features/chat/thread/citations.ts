import type { Citation } from "../../../api/types";

/** `[2]` or `[2, 5]`, as the server reads them. */
export const CITED = /\[(\d{1,4}(?: ?[,;] ?\d{1,4})*)\](?!\()/;

export const numbersIn = (cited: string) => (cited.match(/\d+/g) ?? []).map(Number);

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
    const numbers = fence ? [] : numbersIn(found);
    const names = citations
      .filter(({ number }) => numbers.includes(number))
      .map((citation) => named(citation, unnamed));
    return names.length > 0 ? ` (${[...new Set(names)].join(", ")})` : found;
  });
}
