/**
 * The server writes in English. In `serverFrench.json`, `sentences` translates those that start in
 * a given way, each `{}` standing for a name or a number; `notices` has a sentence for each code,
 * where `{}` is what the server quoted.
 */

import french from "./serverFrench.json";

const QUOTED = /"(.+?)"(?=[\s.,:]|$)|(?<=^|\s)'(.+?)'(?=[\s.,:]|$)/;

const inGuillemets = (text: string) => `«\u00a0${text}\u00a0»`;

function subjectOf(english: string): string {
  const [, double, single] = QUOTED.exec(english) ?? [];
  const subject = double ?? single;
  return subject ? inGuillemets(subject) : "";
}

/** A `{}` at the very end is a number. */
function patternOf(start: string): RegExp {
  const escaped = start.replace(/[.()?*+[\]]/g, "\\$&").replace(/\.$/, ".$");
  return new RegExp(`^${escaped.replace(/\{\}$/, "(\\d+)").replaceAll("{}", "(.+?)")}`);
}

function frenchForm(part: string): string {
  if (/^(["']).*\1$/.test(part)) return inGuillemets(part.slice(1, -1));
  if (/^\d+(,\d{3})+$/.test(part)) return part.replaceAll(",", "\u202f");
  return part.replace(/ and (\d+) more$/, " et $1 autres");
}

function sentenceFor(english: string): string | undefined {
  for (const [start, sentence] of Object.entries(french.sentences)) {
    const parts = patternOf(start).exec(english);
    if (parts) return sentence.replace(/\{(\d)\}/g, (_, n) => frenchForm(parts[n] ?? ""));
  }
}

/** Its own translation, or else the `general` one of its code, with what it quotes. */
export function inFrench(english: string, general: string): string {
  const subject = subjectOf(english);
  return (
    sentenceFor(english) ?? (subject ? `${general.replace(/\.$/, "")} (${subject}).` : general)
  );
}

export function noticeInFrench(code: string, english: string): string | undefined {
  const general = (french.notices as Record<string, string>)[code];
  if (!general) return undefined;
  const [before, after] = general.split(" {}");
  if (after === undefined) return inFrench(english, general);
  return sentenceFor(english) ?? `${before} ${subjectOf(english)}`.trimEnd() + after;
}
