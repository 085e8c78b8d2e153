import { expect, test } from "vitest";
import cases from "../../../../tests/fixtures/heading_slugs.json";
import { namedHeadings } from "../../../src/core/headings/slugs";
import { doc, heading } from "../../builders";

test.for(cases)("as in the exports: $name", ({ headings, slugs }) => {
  const named = namedHeadings(doc(...headings.map((text) => heading(2, text))));
  expect(named.map(({ slug }) => slug)).toEqual(slugs);
});
