/** Finds words in a site's index, whatever their case and accents. */

/** A page as `search_index.py` writes it. Each section is its anchor, its heading and its text. */
export interface IndexedPage {
  href: string;
  title: string;
  sections: [string, string, string][];
}

interface Section {
  anchor: string;
  heading: string;
  text: string;
  headingWords: string;
  words: string;
}

export interface Page {
  href: string;
  title: string;
  titleWords: string;
  sections: Section[];
}

/** A stretch of an excerpt. */
export interface Piece {
  text: string;
  isMatch: boolean;
}

export interface Result {
  href: string;
  title: string;
  heading: string;
  excerpt: () => Piece[];
}

/** In these scripts no space parts the words, so each character counts as one. */
const UNSPACED = "[\\p{sc=Han}\\p{sc=Hiragana}\\p{sc=Katakana}\\p{sc=Thai}]";
const WORD = new RegExp(`${UNSPACED}\\p{M}*|(?:(?!${UNSPACED})[\\p{L}\\p{N}\\p{M}\\u00ad])+`, "gu");
const SPELLINGS: Record<string, string> = { œ: "oe", æ: "ae", ß: "ss", ς: "σ" };
const QUOTATION_MARK = /["“”„‟«»‹›「」『』＂]/;
const QUOTED_SCORE = 100;
const WORDS_BEFORE = 8;
const WORDS_SHOWN = 28;

const folded = (text: string) =>
  text
    .normalize("NFKD")
    .toLowerCase()
    .replace(/[\p{M}\u00ad]/gu, "")
    .replace(/[œæßς]/g, (letter) => SPELLINGS[letter] ?? letter);

const wordsOf = (text: string): string[] => folded(text).match(WORD) ?? [];

/** Gives the words with a space before each, so that a search for " word" finds a word's start. */
const spaced = (words: string[]) => words.map((word) => ` ${word}`).join("");

/** Lists the words of each phrase between quotation marks. A mark that is not closed is ignored. */
function quotedIn(query: string): string[][] {
  const parts = query.split(QUOTATION_MARK).slice(0, -1);
  const quoted = parts.filter((_, index) => index % 2 === 1).map(wordsOf);
  return quoted.filter((phrase) => phrase.length > 0);
}

const hasExactly = (words: string, phrase: string[]) => `${words} `.includes(`${spaced(phrase)} `);

export function prepare(index: IndexedPage[]): Page[] {
  return index.map(({ href, title, sections }) => ({
    href,
    title,
    titleWords: spaced(wordsOf(title)),
    sections: sections.map(([anchor, heading, text]) => ({
      anchor,
      heading,
      text,
      headingWords: spaced(wordsOf(heading)),
      words: spaced(wordsOf(text)),
    })),
  }));
}

/**
 * Lists the pages in which each word asked for starts a word, each at its best section. The words
 * as a phrase rank first, then those in a title or a heading. Equals keep the site's order.
 * Words between quotation marks must be there whole, and side by side.
 */
export function search(pages: Page[], query: string): Result[] {
  const asked = wordsOf(query);
  if (asked.length === 0) return [];
  const phrase = spaced(asked);
  const quoted = quotedIn(query);
  const holds = (words: string, word: string) => words.includes(` ${word}`);
  const score = (words: string, weight: number) =>
    QUOTED_SCORE * quoted.filter((exact) => hasExactly(words, exact)).length +
    (words.includes(phrase) ? 10 + weight : 0) +
    (weight * asked.filter((word) => holds(words, word)).length) / asked.length;
  const isOn = (page: Page, test: (words: string) => boolean) =>
    test(page.titleWords) ||
    page.sections.some(({ headingWords, words }) => test(headingWords) || test(words));

  const ranked = pages
    .filter((page) => asked.every((word) => isOn(page, (words) => holds(words, word))))
    .filter((page) => quoted.every((exact) => isOn(page, (words) => hasExactly(words, exact))))
    .map((page) => {
      const scores = page.sections.map((section) =>
        Math.max(score(section.headingWords, 2), score(section.words, 1)),
      );
      const best = scores.reduce((most, next) => Math.max(most, next), 0);
      const ofTitle = score(page.titleWords, 3);
      const section = page.sections[scores.indexOf(best)];
      return {
        rank: Math.max(best, ofTitle),
        result: resultOf(page, section, best, asked, quoted),
      };
    });
  return ranked.sort((one, other) => other.rank - one.rank).map(({ result }) => result);
}

function resultOf(
  page: Page,
  section: Section | undefined,
  score: number,
  asked: string[],
  quoted: string[][],
) {
  const isInside = section && score > 0 && section.heading !== page.title;
  return {
    href: isInside && section.anchor ? `${page.href}#${section.anchor}` : page.href,
    title: page.title,
    heading: isInside ? section.heading : "",
    excerpt: () => excerpt(section?.text ?? "", asked, quoted),
  };
}

/** Cuts the text around a quoted phrase, or all the words as a phrase, or else the first of them. */
function excerpt(text: string, asked: string[], quoted: string[][]): Piece[] {
  const found = [...text.matchAll(WORD)];
  const plain = found.map(([word]) => folded(word));
  const isMatch = (index: number) => asked.some((word) => plain[index]?.startsWith(word));
  const atPhrase = plain.findIndex((_, index) =>
    asked.every((word, offset) => plain[index + offset]?.startsWith(word)),
  );
  const atQuoted = plain.findIndex((_, index) =>
    quoted.some((exact) => exact.every((word, offset) => plain[index + offset] === word)),
  );
  const atWord = plain.findIndex((_, index) => isMatch(index));
  const centre = [atQuoted, atPhrase, atWord].find((index) => index >= 0) ?? 0;
  const first = Math.max(centre - WORDS_BEFORE, 0);
  const shown = found.slice(first, first + WORDS_SHOWN);

  const pieces = first > 0 ? [{ text: "… ", isMatch: false }] : [];
  let end = first > 0 ? (shown[0]?.index ?? 0) : 0;
  for (const [offset, word] of shown.entries()) {
    pieces.push({ text: text.slice(end, word.index), isMatch: false });
    pieces.push({ text: word[0], isMatch: isMatch(first + offset) });
    end = word.index + word[0].length;
  }
  const isCut = first + WORDS_SHOWN < found.length;
  return [...pieces, { text: isCut ? " …" : text.slice(end), isMatch: false }];
}
