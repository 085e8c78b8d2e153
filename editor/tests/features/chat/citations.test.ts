import { expect, test } from "vitest";
import type { Citation } from "../../../src/api/types";
import { withSourcesNamed } from "../../../src/features/chat/thread/citations";

const citations = [..."ABC"].map(
  (title, at) => ({ number: at + 1, title, document_id: null, private: false }) as Citation,
);

test.each([
  ["Bread [1-3].", "Bread (A, B, C)."],
  ["Bread [1 – 2][3].", "Bread (A, B, C)."],
  ["Bread [1, 2024].", "Bread (A) \\[2024\\]."],
  ["Bread [2-9], [3-1], [1914–1918].", "Bread [2-9], [3-1], [1914–1918]."],
])("%s is inserted as %s", (answer, inserted) => {
  expect(withSourcesNamed(answer, citations, "source")).toBe(inserted);
});
