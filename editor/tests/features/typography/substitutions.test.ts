import { expect, test } from "vitest";
import { substitution } from "../../../src/features/typography/substitutions";

/** Gives the line that these keys make, with `~` for each no-break space. */
function typed(keys: string, language: string): string {
  let line = "";
  for (const key of keys) {
    line += key;
    const found = substitution(line, language);
    if (found) line = line.slice(0, -found.length) + found.text;
  }
  return line.replaceAll("\u00a0", "~");
}

test.for([
  ["en", `She said "it's 'fine'"`, "She said “it’s ‘fine’”"],
  ["en", "Wait... so -- no --- yes--now", "Wait… so – no — yes—now"],
  ["en-GB", "Really? Yes: now!", "Really? Yes: now!"],
  ["de", '"Ja"', "„Ja“"],
  ["fr", `Il dit "c'est bon"`, "Il dit «~c’est bon~»"],
  ["fr-CA", "Quoi? Oui ! Note: voilà;", "Quoi~? Oui~! Note~: voilà~;"],
] as const)("in %s, %s is set as %s", ([language, keys, line]) => {
  expect(typed(keys, language)).toBe(line);
});

test.for([
  ["inches", "en", 'a 27" screen'],
  ["code", "en", '`say "hi"...'],
  ["a formula", "en", "$f'"],
  ["a time", "fr", "à 10:30"],
  ["an address", "fr", "https://example.org/page?a=1;b"],
  ["a smiley", "fr", "merci :)"],
  ["the quotes of a language that is not known", "sv", '"Hej"'],
] as const)("%s stays as typed", ([, language, keys]) => {
  expect(typed(keys, language)).toBe(keys);
});
