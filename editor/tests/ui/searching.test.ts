import { expect, test } from "vitest";
import { search } from "../../src/ui/searching";

const ITEMS = [
  ["Table of contents", "sommaire"],
  ["Delete the table"],
  ["Table"],
  ["Œuvre éditée"],
];
const found = (query: string) => search(ITEMS, query, (texts) => texts).map(([name]) => name);

test("the closest name comes first", () => {
  expect(found("table")).toEqual(["Table", "Table of contents", "Delete the table"]);
});

test("each word asked for must start a word, in any order", () => {
  expect(found("tab del")).toEqual(["Delete the table"]);
  expect(found("able")).toEqual([]);
});

test("case, accents and ligatures do not count", () => {
  expect(found("OEUVRE editee")).toEqual(["Œuvre éditée"]);
});

test("an item is found by its other words", () => {
  expect(found("somm")).toEqual(["Table of contents"]);
});
