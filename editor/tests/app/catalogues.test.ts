import { expect, test } from "vitest";
import english from "../../src/app/catalogues/en";
import french from "../../src/app/catalogues/fr";

const keysOf = (tables: object[]) => tables.flatMap((table) => Object.keys(table));

test("no folder's strings hide another's", () => {
  const keys = keysOf(english);
  expect(keys).toContain("errors");
  expect(keys.filter((key, index) => keys.indexOf(key) !== index)).toEqual([]);
});

test("every folder that has English has French", () => {
  expect(keysOf(french).sort()).toEqual(keysOf(english).sort());
});
