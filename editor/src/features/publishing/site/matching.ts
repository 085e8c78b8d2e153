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
 */
export function search(pages: Page[], query: string): Result[] {
  const asked = wordsOf(query);
  if (asked.length === 0) return [];
  const phrase = spaced(asked);
  const holds = (words: string, word: string) => words.includes(` ${word}`);
  const score = (words: string, weight: number) =>
    (words.includes(phrase) ? 10 + weight : 0) +
    (weight * asked.filter((word) => holds(words, word)).length) / asked.length;
  const isOn = (page: Page, word: string) =>
    holds(page.titleWords, word) ||
    page.sections.some(
      ({ headingWords, words }) => holds(headingWords, word) || holds(words, word),
    );

  const ranked = pages
    .filter((page) => asked.every((word) => isOn(page, word)))
    .map((page) => {
      const scores = page.sections.map((section) =>
        Math.max(score(section.headingWords, 2), score(section.words, 1)),
      );
      const best = scores.reduce((most, next) => Math.max(most, next), 0);
      const ofTitle = score(page.titleWords, 3);
      const section = page.sections[scores.indexOf(best)];
      return { rank: Math.max(best, ofTitle), result: resultOf(page, section, best, asked) };
    });
  return ranked.sort((one, other) => other.rank - one.rank).map(({ result }) => result);
}

function resultOf(page: Page, section: Section | undefined, score: number, asked: string[]) {
  const isInside = section && score > 0 && section.heading !== page.title;
  return {
    href: isInside && section.anchor ? `${page.href}#${section.anchor}` : page.href,
    title: page.title,
    heading: isInside ? section.heading : "",
    excerpt: () => excerpt(section?.text ?? "", asked),
  };
}

/** Cuts the text around the phrase, or else around the first word that was asked for. */
function excerpt(text: string, asked: string[]): Piece[] {
  const found = [...text.matchAll(WORD)];
  const plain = found.map(([word]) => folded(word));
  const isMatch = (index: number) => asked.some((word) => plain[index]?.startsWith(word));
  const atPhrase = plain.findIndex((_, index) =>
    asked.every((word, offset) => plain[index + offset]?.startsWith(word)),
  );
  const centre = atPhrase >= 0 ? atPhrase : plain.findIndex((_, index) => isMatch(index));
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
