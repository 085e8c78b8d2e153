import { expect, test } from "vitest";
import { snippetParts } from "../../../src/features/search/showing";

test("highlights count code points, so an emoji before one does not shift it", () => {
  const parts = snippetParts({ snippet: "🙂 un bal masqué.", highlights: [[5, 15]] });
  expect(parts).toEqual(["🙂 un ", "bal masqué", "."]);
});
