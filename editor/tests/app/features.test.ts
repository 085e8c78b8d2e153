// @vitest-environment jsdom
import { expect, test, vi } from "vitest";

// The theme and the chat's panel ask about the screen as they load, which jsdom cannot answer.
vi.stubGlobal("matchMedia", () => Object.assign(new EventTarget(), { matches: false }));

const { EDITOR_FEATURES } = await import("../../src/app/features/editor");
const { allCommands, inGroups } = await import("../../src/core/commands/catalogue");
const { registerEditorFeatures } = await import("../../src/core/registry/editorRegistry");

registerEditorFeatures(EDITOR_FEATURES);

test("every feature of a document's page is listed", () => {
  const modules = import.meta.glob<object>("../../src/features/*/feature.{ts,tsx}", {
    eager: true,
  });
  const written = Object.values(modules).flatMap((module) => Object.values(module));
  expect(new Set(EDITOR_FEATURES)).toEqual(new Set(written));
});

test("no two commands have one id", () => {
  const ids = allCommands().map(({ id }) => id);
  expect(ids.filter((id, index) => ids.indexOf(id) !== index)).toEqual([]);
});

test("a feature's commands take their place among the core's", () => {
  expect(inGroups("insert").map(({ id }) => id)).toEqual([
    "image",
    "storedImage",
    "file",
    "table",
    "horizontalRule",
    "pageBreak",
    "tableOfContents",
    "footnote",
    "diagram",
    "blockMath",
    "inlineMath",
  ]);
});
