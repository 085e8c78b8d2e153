import { expect, test } from "vitest";
import cases from "../../../../tests/fixtures/word_diffs.json";
import { wordChanges, wordsOf } from "../../../src/ui/text/wordChanges";
import { RandomText, SEEDS } from "../../randomText";

test.for(cases)("as on the server: $name", ({ old, new: fresh, changes }) => {
  const found = wordChanges(wordsOf(old), wordsOf(fresh));
  expect(found.map(({ remove, insert }) => [remove.join(""), insert.join("")])).toEqual(changes);
});

test("making the changes in the old text gives the new one", () => {
  for (const seed of SEEDS) {
    const random = new RandomText(seed);
    const words = wordsOf(random.words().join(" "));
    const fresh = random.words().join(" ");
    for (const { index, remove, insert } of wordChanges(words, wordsOf(fresh)).toReversed()) {
      expect(words.splice(index, remove.length, ...insert), `seed ${seed}`).toEqual(remove);
    }
    expect(words.join(""), `seed ${seed}`).toBe(fresh);
  }
});
