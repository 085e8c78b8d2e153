/** Short ways to write documents in tests. A string stands for text. */

import { type Node, type NodeSpec, Schema } from "@tiptap/pm/model";
import { declaration } from "../src/sync/declaration";

const nodes = Object.entries(declaration.nodes).map(([name, type]): [string, NodeSpec] => [
  name,
  { ...type, inline: type.group === "inline" },
]);
export const schema = new Schema({
  nodes: Object.fromEntries(nodes),
  marks: { bold: {}, anchor: { attrs: { id: {} }, excludes: "" } },
});

export function build(type: string, ...content: (Node | string)[]): Node {
  const children = content.map((child) => (typeof child === "string" ? schema.text(child) : child));
  return schema.node(type, null, children);
}

export const p = (...content: (Node | string)[]) => build("paragraph", ...content);

export const doc = (...blocks: Node[]) => build("doc", ...blocks);

export const heading = (level: number, text: string) =>
  schema.node("heading", { level }, schema.text(text));

export const bold = (text: string) => schema.text(text, [schema.mark("bold")]);
