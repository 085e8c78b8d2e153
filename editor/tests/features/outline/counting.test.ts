import { TextSelection } from "@tiptap/pm/state";
import { expect, test } from "vitest";
import { count } from "../../../src/features/outline/counting";
import { bold, build, doc, p } from "../../builders";

test.for([
  ["a hyphen or an apostrophe makes no new word", "well-known l’été", 2, 16],
  ["a sign alone is no word", "oui – non !", 2, 11],
  ["each Chinese character is a word", "会议 at 3", 4, 7],
  ["an emoji or a letter with its accent is one character", "e\u0301😀", 1, 2],
] as const)("%s", ([, text, words, characters]) => {
  expect(count(doc(p(text)))).toEqual({ words, characters });
});

test("formatting splits no word, and the front matter is not counted", () => {
  const text = doc(build("frontMatter", "title: Budget"), p("bud", bold("get")), p("two"));
  expect(count(text)).toEqual({ words: 2, characters: 9 });
});

test("a selection is counted alone, and does not change the count of the whole", () => {
  const text = doc(p("one two"), p("three four"));
  expect(count(text, TextSelection.create(text, 5, 15))).toEqual({ words: 2, characters: 8 });
  expect(count(text)).toEqual({ words: 4, characters: 17 });
});
