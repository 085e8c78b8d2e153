const plain = (text: string) =>
  text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase().replaceAll("œ", "oe");

const wordsOf = (text: string) => plain(text).match(/[\p{L}\d]+/gu) ?? [];

/**
 * The items in which each word asked for starts a word, whatever its case and accents.
 * `texts` gives an item's name, then its other words. The closest names come first.
 */
export function search<T>(items: T[], query: string, texts: (item: T) => string[]): T[] {
  const asked = wordsOf(query);
  if (asked.length === 0) return query.trim() ? [] : items;
  const whole = asked.join("");
  const holdsAll = (words: string[]) =>
    asked.every((part) => words.some((word) => word.startsWith(part)));
  const ranked = items.map((item) => {
    const [name = [], ...others] = texts(item).map(wordsOf);
    const tests = [
      [name, ...others].some((words) => words.join("") === whole),
      name.join("").startsWith(whole),
      holdsAll(name),
      holdsAll([name, ...others].flat()),
    ];
    return { item, rank: tests.indexOf(true) };
  });
  return ranked
    .filter(({ rank }) => rank >= 0)
    .sort((one, other) => one.rank - other.rank)
    .map(({ item }) => item);
}
