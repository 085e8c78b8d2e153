// @vitest-environment jsdom
import { Schema } from "@tiptap/pm/model";
import { EditorState } from "@tiptap/pm/state";
import { expect, test } from "vitest";
import { linksAt } from "../../../src/features/files/fileLinks";
import { schema as withoutLinks } from "../../builders";

const { nodes, marks } = withoutLinks.spec;
const schema = new Schema({ nodes, marks: marks.addToEnd("link", { attrs: { href: {} } }) });
const LEASE = { id: "1", name: "a.pdf" };
const BUDGET = { id: "2", name: "b.ods" };

/** Links in a document of one block, and gives each block with its links in brackets. */
function linked(type: string, text: string, from: number, to: number, files = [LEASE]) {
  const doc = schema.node("doc", null, schema.node(type, null, schema.text(text)));
  const after = linksAt(EditorState.create({ doc }), { from, to }, files).doc;
  after.check();
  return after.children.map((block) =>
    block.children.map((run) => (run.marks[0] ? `[${run.text}]` : run.text)).join(""),
  );
}

test("a name is kept apart from the words around it, but not from punctuation", () => {
  expect(linked("paragraph", "Seehere", 4, 4)).toEqual(["See [a.pdf] here"]);
  expect(linked("paragraph", "See ().", 6, 6)).toEqual(["See ([a.pdf])."]);
});

test("selected words become the link to one file, and stay before the names of several", () => {
  expect(linked("paragraph", "The lease", 5, 10)).toEqual(["The [lease]"]);
  expect(linked("paragraph", "The lease", 5, 10, [LEASE, BUDGET])).toEqual([
    "The lease [a.pdf], [b.ods]",
  ]);
});

test("code is left whole, and the link goes under it", () => {
  expect(linked("codeBlock", "x = 1", 2, 4)).toEqual(["x = 1", "[a.pdf]"]);
});
