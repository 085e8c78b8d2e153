import { expect, test } from "vitest";
import { dialectOf, withListsEnded } from "../../../src/features/clipboard/plainText";

test.for([
  ["# Title", "markdown"],
  ["some **bold** words", "markdown"],
  ["see [this](page.md)", "markdown"],
  ["- milk\n- eggs", "notes"],
  ["2*3*4 and snake_case_name", "plain"],
  ["from $5 to $10", "plain"],
  ["#hashtag", "plain"],
] as const)("%j is read as %s", ([text, dialect]) => {
  expect(dialectOf(text)).toBe(dialect);
});

test("a line at the margin ends a list, and an indented one does not", () => {
  expect(withListsEnded("- milk\n  fresh\nThanks")).toBe("- milk\n  fresh\n\nThanks");
});
