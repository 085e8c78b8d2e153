import { EditorState } from "@tiptap/pm/state";
import { expect, test } from "vitest";
import cases from "../../../../tests/fixtures/heading_numbers.json";
import type { AppliedTemplate } from "../../../src/api/templates";
import { outline, sectionsOf } from "../../../src/core/headings/sections";
import { Store } from "../../../src/state/store";
import { doc, heading } from "../../builders";

test.for(cases)("as in the exports: $name", ({ title, headings, sections }) => {
  const look = { title, fields: [], parameters: { "headings.numbered": true } };
  const state = EditorState.create({
    doc: doc(...(headings as [number, string][]).map(([level, text]) => heading(level, text))),
    plugins: [outline(new Store(look as unknown as AppliedTemplate | null))],
  });
  expect(sectionsOf(state).map(({ number, text }) => [number, text])).toEqual(sections);
});
