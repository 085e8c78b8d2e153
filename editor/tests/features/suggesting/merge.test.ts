import { expect, test } from "vitest";
import cases from "../../../../tests/fixtures/paragraph_merges.json";
import { merge } from "../../../src/features/suggesting/merge";
import { doc, p } from "../../builders";
import { RandomText, SEEDS } from "../../randomText";

const written = (paragraphs: string[]) => doc(...paragraphs.map((text) => p(text)));

test.for(cases)("as on the server: $name", ({ base, ours, theirs, merged }) => {
  const result = merge(written(base), written(ours), written(theirs));
  expect(result.children.map((block) => block.textContent)).toEqual(merged);
});

test("neither a suggested word nor a colleague's is lost or repeated", () => {
  for (const seed of SEEDS) {
    const random = new RandomText(seed);
    const base = random.words();
    const line = (words: string[]) => written([words.join(" ")]);
    const result = merge(
      line(base),
      line(random.changed(base, "OURS")),
      line(random.changed(base, "THEIRS")),
    );
    expect(result.textContent.match(/OURS|THEIRS/g)?.sort(), `seed ${seed}`).toEqual([
      "OURS",
      "THEIRS",
    ]);
  }
});
