import { expect, test } from "vitest";
import { bounds } from "../../../src/features/library/filters/periods";

const NOW = new Date(2027, 2, 3, 15, 30);

test("a period is made of whole days of the reader's own time zone", () => {
  expect(bounds("today", NOW)).toEqual([new Date(2027, 2, 3)]);
  expect(bounds("week", NOW)).toEqual([new Date(2027, 1, 25)]);
  expect(bounds("last-year", NOW)).toEqual([new Date(2026, 0, 1), new Date(2027, 0, 1)]);
});

test("two days include the whole of the last", () => {
  expect(bounds("2026-03-01..2026-03-31")).toEqual([new Date(2026, 2, 1), new Date(2026, 3, 1)]);
  expect(bounds("..2026-12-31")).toEqual([undefined, new Date(2027, 0, 1)]);
});

test("a day that is half typed, or is no day, sets no bound", () => {
  for (const period of ["", "..", "soon", "0002-03-01..", "2026-13-45..9999-12-31"]) {
    expect(bounds(period)).toEqual([undefined, undefined]);
  }
});
