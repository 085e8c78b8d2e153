import type { Citation } from "../api/types";

/** `[2]` or `[2, 5]`, as the server reads them. */
export const CITED = /\[(\d{1,4}(?: ?[,;] ?\d{1,4})*)\](?!\()/;

export const numbersIn = (cited: string) => (cited.match(/\d+/g) ?? []).map(Number);

const CODE_OR_CITED = new RegExp(`(\`+|~{3,})[^]*?\\1| ?(?:${CITED.source})+`, "g");

const escaped = (text: string) => text.replace(/[!-/:-@[-`{-~]/g, "\\$&");

/** Outside the thread a number means nothing, so each gives way to its source's name and link. */
export function withSourcesNamed(markdown: string, citations: Citation[]): string {
  return markdown.replace(CODE_OR_CITED, (found, fence?: string) => {
    const numbers = fence ? [] : numbersIn(found);
    const names = citations
      .filter(({ number }) => numbers.includes(number))
      .map(({ title, path, number }) => {
        const name = escaped(title || String(number));
        return path ? `[${name}](${path})` : name;
      });
    return names.length > 0 ? ` (${[...new Set(names)].join(", ")})` : found;
  });
}
