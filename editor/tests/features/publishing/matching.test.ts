import { expect, test } from "vitest";
import { prepare, search } from "../../../src/features/publishing/site/matching";

const FILLER = "mot ".repeat(40);
const pages = prepare([
  {
    href: "apart",
    title: "Divers",
    sections: [["", "", "La cantine ferme. Le budget de la fête est voté."]],
  },
  {
    href: "phrase",
    title: "Conseil",
    sections: [
      ["conseil", "Conseil", "Le budget est lu."],
      ["repas", "Repas", `Un budget. ${FILLER}Le Budget de la Cantine augmente. ${FILLER}`],
    ],
  },
  { href: "title", title: "Budget", sections: [] },
  {
    href: "scripts",
    title: "Écoles",
    sections: [["", "", "Un cœur d’e\u0301té. 東京都の会議 Straße"]],
  },
]);
const found = (query: string) => search(pages, query).map(({ href }) => href);

test("a phrase ranks before the same words apart, and opens at its section", () => {
  expect(found("budget de la cantine")).toEqual(["phrase#repas", "apart"]);
});

test("quotation marks ask for those whole words, side by side", () => {
  expect(found('"budget de la cantine"')).toEqual(["phrase#repas"]);
  expect(found("«\u00a0budget de la cantine\u00a0» lu")).toEqual(["phrase#repas"]);
  expect(found("“la cantine” “la fête”")).toEqual(["apart"]);
  expect(found('"budget de la cant"')).toEqual([]);
  expect(found('"budget de la cant')).toEqual(["phrase#repas", "apart"]);
});

test("a title ranks before the text", () => {
  expect(found("budg")).toEqual(["title", "apart", "phrase"]);
});

test("every word must start a word of the page", () => {
  expect(found("cantine piscine")).toEqual([]);
  expect(found("antine")).toEqual([]);
  expect(found("?!")).toEqual([]);
});

test.each(["ECOLE", "coeur", "Été", "d'ete", "会議", "strasse"])("%s is found", (query) => {
  expect(found(query)).toEqual(["scripts"]);
});

test("the excerpt is cut around the phrase, and marks its words as they are written", () => {
  const pieces = search(pages, "budget de la cantine")[0]?.excerpt() ?? [];
  const marked = pieces.filter(({ isMatch }) => isMatch).map(({ text }) => text);
  expect(marked).toEqual(["Budget", "de", "la", "Cantine"]);
  expect(pieces.map(({ text }) => text).join("")).toMatch(/^… mot .*Cantine augmente\. mot.* …$/);
});
