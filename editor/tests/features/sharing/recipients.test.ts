import { expect, test } from "vitest";
import { readList } from "../../../src/features/sharing/recipients";

const read = (text: string) =>
  readList(text).map((one) => (one.kind === "person" ? one.email : `?${one.name}`));

test.each([
  ["a@x.org, b@x.org;c@x.org\r\nd@x.org e@x.org", "a b c d e"],
  ["Accueil <A@X.org>, Bureau <b@x.org>,", "a b"],
  ['"Mairie, accueil; caisse" <a@x.org>, b@x.org', "a b"],
  ["Mairie, accueil <a@x.org>; Mairie, bureau <b@x.org>", "a b"],
  ['"b@x.org" <a@x.org>', "a"],
  ["Accueil\ta@x.org\nBureau\tb@x.org\n", "a b"],
  ["\ufeffmailto:a@x.org, 'b@x.org', c@x.org., \"d@x.org\"", "a b c d"],
  ["a@x.org, A@x.org; <a@x.org>", "a"],
  ['"Accueil a@x.org, b@x.org', "a b"],
])("%j is read as addresses", (text, expected) => {
  expect(read(text)).toEqual(expected.split(" ").map((name) => `${name}@x.org`));
});

test("what is no address is kept as words, and an apostrophe may be part of one", () => {
  expect(read("Bureau, l'accueil@x.org; a.x.org ;;")).toEqual([
    "?Bureau",
    "l'accueil@x.org",
    "?a.x.org",
  ]);
});

test("no address is lost or invented, in any mix of spellings and separators", () => {
  const spellings = ["$", "<$>", "Le bureau <$>", '"Bureau, le" <$>', "Bureau\t$"];
  const separators = [",", ", ", ";", " ; ", "\n", "\r\n", " "];
  for (const first of spellings)
    for (const second of spellings)
      for (const separator of separators) {
        const text = first.replace("$", "a@x.org") + separator + second.replace("$", "b@x.org");
        expect(read(text), text).toEqual(["a@x.org", "b@x.org"]);
      }
});
