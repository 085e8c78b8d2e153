import { expect, test } from "vitest";
import { type Draft, moved, rebased } from "../../../src/features/publishing/dialog/draft";

const draft = (pages: string, changes: Partial<Draft> = {}): Draft => ({
  address: "club",
  title: "Club",
  language: "en",
  indexable: false,
  home_id: null,
  pages: [...pages],
  ...changes,
});

test("a page moves to an index, or to the nearest end", () => {
  const orders = [-5, 1, 2, 99].map((index) => moved([..."abcd"], "b", index).join(""));
  expect(orders).toEqual(["bacd", "abcd", "acbd", "acdb"]);
});

test("both owners' changes hold, and what either withdrew stays out", () => {
  const mine = draft("dcbx", { title: "Mine", home_id: "b" });
  const theirs = draft("acdy", { address: "theirs" });
  expect(rebased(draft("abcd"), mine, theirs)).toEqual(
    draft("dcxy", { title: "Mine", address: "theirs" }),
  );
});

test("their order holds if mine is unchanged", () => {
  expect(rebased(draft("abc"), draft("abc"), draft("cba")).pages).toEqual([..."cba"]);
});
