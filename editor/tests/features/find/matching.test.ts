import type { Node } from "@tiptap/pm/model";
import { EditorState } from "@tiptap/pm/state";
import { expect, test } from "vitest";
import { finder, type Options, replaceMatches } from "../../../src/features/find/matching";
import { bold, build, doc, p } from "../../builders";

const LOOSE = { matchCase: false, wholeWord: false, matchAccents: false };

function found(text: Node, query: string, options: Partial<Options> = {}): string[] {
  const matches = finder({ ...LOOSE, ...options })(text, query);
  return matches.map(({ from, to }) => text.textBetween(from, to));
}

test("case and accents count only when asked for", () => {
  const text = doc(p("Été, ete, été"));
  expect(found(text, "ete")).toEqual(["Été", "ete", "été"]);
  expect(found(text, "ete", { matchCase: true })).toEqual(["ete", "été"]);
  expect(found(text, "été", { matchAccents: true })).toEqual(["Été", "été"]);
});

test("a whole word is not found inside another", () => {
  expect(found(doc(p("Art, cart, arts")), "art", { wholeWord: true })).toEqual(["Art"]);
});

test("what the keyboard types finds what typography made of it", () => {
  expect(found(doc(p("l’œuvre\u00a0…")), "l'oeuvre ...")).toEqual(["l’œuvre\u00a0…"]);
});

test("half of a ligature is no match", () => {
  expect(found(doc(p("cœur code")), "co")).toEqual(["co"]);
});

test("a match crosses formatting, but neither paragraphs nor the front matter", () => {
  const text = doc(build("frontMatter", "budget"), p("bud", bold("get")), p("bud"), p("get"));
  expect(found(text, "budget")).toEqual(["budget"]);
});

test("a replacement takes the formatting of the first character that it replaces", () => {
  const text = doc(p(bold("c"), "at and cat"));
  const { tr } = EditorState.create({ doc: text });
  replaceMatches(tr, finder(LOOSE)(text, "cat"), "horse");
  expect(tr.doc.toJSON()).toEqual(doc(p(bold("horse"), " and horse")).toJSON());
});
