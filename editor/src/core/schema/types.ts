import type { Mark, MarkType, Node, NodeType, Schema } from "@tiptap/pm/model";
import type { MarkName, NodeName } from "../../sync/declaration";

export const nodeType = (schema: Schema, name: NodeName) => schema.nodes[name] as NodeType;
export const markType = (schema: Schema, name: MarkName) => schema.marks[name] as MarkType;

export const isA = (node: Node | null | undefined, ...names: NodeName[]): boolean =>
  names.includes(node?.type.name as NodeName);

/** Gives the position just after the front matter, or 0 if there is none. */
export const bodyStart = (doc: Node): number =>
  isA(doc.firstChild, "frontMatter") ? doc.child(0).nodeSize : 0;

/** Says whether nothing is written yet, though there may be front matter. */
export const isBlank = (doc: Node) =>
  doc.content.size === bodyStart(doc) + 2 && isA(doc.lastChild, "paragraph");

export const isAnchor = (mark: Mark): boolean => mark.type.name === "anchor";
