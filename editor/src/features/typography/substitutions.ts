/** What a typesetter would make of the last character typed. */

/** The last `length` characters of the line become `text`. */
export interface Substitution {
  length: number;
  text: string;
}

/** The wide one: unlike the narrow one, every font has it. */
const FIXED_SPACE = "\u00a0";

const QUOTES: Record<string, [string, string]> = { en: ["“", "”"], de: ["„", "“"], fr: ["«", "»"] };

/** Ends of a line that are still inside code, a formula, an address, a tag or a marker. */
const VERBATIM = [
  /^[^`]*(`[^`]*`[^`]*)*`[^`]*$/,
  /^(```|~~~|\||\[[^\]]*\]$)/,
  /(^|\s)(\$\$[^$]+|\$[^\s\d$][^$]*)$/,
  /\]\([^)]*$/,
  /<[a-z!/][^>]*$/i,
  /(:\/\/|\bwww\.|\b(mailto|tel):|\w@\w|\w\.[a-z]{2,}[/?])\S*$/i,
  /&#?\w+$/,
];

const occurrences = (line: string, sign: string) => line.split(sign).length - 1;

/** Says whether a quote here would open, looking past Markdown's marks. */
const startsWord = (before: string) => /(^|[\s([{‘“«„—–]|\p{L}’)[*_~=]*$/u.test(before);

function doubleQuote(before: string, language: string): Substitution | null {
  const [opening, closing] = QUOTES[language] ?? [];
  if (!opening || !closing) return null;
  const isOpen = occurrences(before, opening) > occurrences(before, closing);
  // Inches and seconds.
  if (!isOpen && /\d$/.test(before)) return null;
  if (language !== "fr")
    return {
      length: 1,
      text: startsWord(before) && !(isOpen && before.endsWith("’")) ? opening : closing,
    };
  if (!isOpen && startsWord(before)) return { length: 1, text: opening + FIXED_SPACE };
  return { length: /\s$/.test(before) ? 2 : 1, text: FIXED_SPACE + closing };
}

function frenchSpacing(line: string): Substitution | null {
  const last = line.at(-1);
  if (line.endsWith(`«${FIXED_SPACE} `)) return { length: 2, text: FIXED_SPACE };
  if (line.endsWith("« ")) return { length: 1, text: FIXED_SPACE };
  // It was the start of an image, or a smiley.
  if (/\u00a0(!\[|[:;][-)(])$/.test(line)) return { length: 3, text: ` ${line.slice(-2)}` };
  if (/\S [;:!?»]$/.test(line)) return { length: 2, text: FIXED_SPACE + last };
  if (/\w\.[a-z]{2,}\?$/.test(line)) return null;
  if (/[\p{L}\d)»%€…][*_~=]*[;!?»]$/u.test(line)) return { length: 1, text: FIXED_SPACE + last };
  // A colon waits for the space after it: it may be a time's, or an address's.
  if (/[\p{L}\d)»%€…][*_~=]*: $/u.test(line)) return { length: 2, text: `${FIXED_SPACE}: ` };
  return null;
}

function anySubstitution(line: string, language: string): Substitution | null {
  const before = line.slice(0, -1);
  if (line.endsWith('"')) return doubleQuote(before, language);
  if (line.endsWith("'"))
    return { length: 1, text: language === "en" && startsWord(before) ? "‘" : "’" };
  if (/(?<!\.)\.\.\.$/.test(line)) return { length: 3, text: "…" };
  if (/\S -- $/.test(line)) return { length: 3, text: "– " };
  if (/\S --- $/.test(line)) return { length: 4, text: "— " };
  if (language === "en" && /\p{L}--\p{L}$/u.test(line))
    return { length: 3, text: `—${line.at(-1)}` };
  return language === "fr" ? frenchSpacing(line) : null;
}

export function substitution(line: string, languageTag: string): Substitution | null {
  const found = anySubstitution(line, languageTag.toLowerCase().split("-")[0] as string);
  const before = found ? line.slice(0, -1).replace(/:$/, "") : "";
  return found && !VERBATIM.some((pattern) => pattern.test(before)) ? found : null;
}
