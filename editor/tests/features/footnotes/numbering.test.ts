import { expect, test } from "vitest";
import cases from "../../../../tests/fixtures/footnote_numbers.json";
import type { Placed } from "../../../src/core/schema/finder";
import { notesOf } from "../../../src/features/footnotes/numbering";
import { doc, p, schema } from "../../builders";

const calling = (labels: string[]) =>
  p(...labels.map((label) => schema.node("footnoteReference", { label })));

// `numbered` lists the notes by their place in `notes`, in the order of their numbers.
test.for(cases)("as in the exports: $name", ({ calls, notes, numbered }) => {
  const written = notes.map(({ label, calls }) =>
    schema.node("footnoteDefinition", { label }, calling(calls)),
  );
  const { numbers, byKey, definitions } = notesOf(doc(calling(calls), ...written));
  const found = [...numbers].map(([key, number]) => [
    number,
    definitions.indexOf(byKey.get(key) as Placed),
  ]);
  expect(found).toEqual(numbered.map((place, index) => [index + 1, place]));
});
