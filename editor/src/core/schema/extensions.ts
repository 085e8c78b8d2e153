/** Turns each declared node and mark into a TipTap extension. */

import { type Extensions, Mark, Node, type NodeConfig, type NodeViewRenderer } from "@tiptap/core";
import type { TagParseRule } from "@tiptap/pm/model";
import { type Attributes, declaration, type MarkName, type NodeName } from "../../sync/declaration";
import { checkedAttributes } from "./checkedAttributes";
import { defaultsOf, readingRules, writeHtml } from "./htmlForm";
import { KEPT_MARKS, wrapInMarks } from "./keptMarks";
import { MARK_FORMS, markHtml } from "./markForms";
import { NODE_FORMS } from "./nodeForms";

export type NodeViews = Partial<Record<NodeName, NodeViewRenderer>>;

export function schemaExtensions(views: NodeViews): Extensions {
  return [
    checkedAttributes,
    ...(Object.keys(declaration.nodes) as NodeName[]).map((name) => nodeExtension(name, views)),
    ...(Object.keys(declaration.marks) as MarkName[]).map(markExtension),
  ];
}

function nodeExtension(name: NodeName, views: NodeViews) {
  const type = declaration.nodes[name];
  const { group, content, marks } = type;
  const structure: NodeConfig = { name, group, content, marks, topNode: name === "doc" };
  if (name === "doc" || name === "text") return Node.create(structure);

  const form = NODE_FORMS[name];
  const inline = group === "inline";
  const view = views[name];
  const { text, tableRole } = form;
  return Node.create({
    ...form.traits,
    ...structure,
    inline,
    addAttributes: () => attributes({ ...defaultsOf(type), ...(inline && { [KEPT_MARKS]: null }) }),
    parseHTML: () => readingRules(name, type, form) as TagParseRule[],
    renderHTML: ({ node }) => wrapInMarks(node, writeHtml(name, type, form, node.attrs)),
    renderText: text && (({ node }) => text(node.attrs)),
    addNodeView: view && (() => view),
    extendNodeSchema: (extension) => (extension.name === name ? { tableRole } : {}),
  });
}

function markExtension(name: MarkName) {
  const type = declaration.marks[name];
  const form = MARK_FORMS[name];
  return Mark.create({
    ...form.traits,
    name,
    excludes: type.overlaps ? "" : undefined,
    addAttributes: () => attributes(defaultsOf(type)),
    parseHTML: () => readingRules(name, type, form),
    renderHTML: ({ mark }) => markHtml(mark),
  });
}

/**
 * Declares these attributes to TipTap. The forms read and write every attribute, so TipTap's
 * guessing from HTML is turned off.
 */
function attributes(defaults: Attributes) {
  return Object.fromEntries(
    Object.entries(defaults).map(([name, value]) => [
      name,
      { default: value, rendered: false, parseHTML: () => null },
    ]),
  );
}
