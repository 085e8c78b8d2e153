import { expect, test } from "vitest";
import cases from "../../../../tests/fixtures/field_merges.json";
import { hasAdditions, mergeText } from "../../../src/ui/text/mergeText";
import { RandomText, SEEDS } from "../../randomText";

test.for(cases)("as on the server: $name", ({ base, ours, theirs, merged }) => {
  expect(mergeText(base, ours, theirs)).toBe(merged);
});

test("where both replaced one word, both new words stay, ours first", () => {
  expect(mergeText("On Monday", "On Friday", "On Sunday")).toBe("On Friday Sunday");
});

test("each side's new word is in the merge exactly once", () => {
  for (const seed of SEEDS) {
    const random = new RandomText(seed);
    const base = random.words();
    const ours = random.changed(base, "OURS").join(" ");
    const theirs = random.changed(base, "THEIRS").join(" ");
    const added = mergeText(base.join(" "), ours, theirs).match(/OURS|THEIRS/g);
    expect(added?.sort(), `seed ${seed}`).toEqual(["OURS", "THEIRS"]);
  }
});

test("our additions count as theirs only if they have every one", () => {
  expect(hasAdditions("roof", "new red roof", "red roof, new")).toBe(true);
  expect(hasAdditions("roof", "new red roof", "red roof")).toBe(false);
  expect(hasAdditions("old roof", "roof", "roof")).toBe(false);
});
