/** A peer's client can put any value in any attribute. No such value gets into the editor. */

import { Extension } from "@tiptap/core";
import type { Attrs, MarkType, NodeType } from "@tiptap/pm/model";
import { declaration, type MarkName, type NodeName, soundAttributes } from "../../sync/declaration";
import { KEPT_MARKS } from "./keptMarks";

const nameOf = (type: string | NodeType | MarkType) =>
  typeof type === "string" ? type : type.name;

export function soundNodeAttributes(name: string, given: Attrs | null): Attrs {
  const sound = soundAttributes(declaration.nodes[name as NodeName] ?? {}, given);
  if (typeof given?.[KEPT_MARKS] === "string") sound[KEPT_MARKS] = given[KEPT_MARKS];
  return sound;
}

/**
 * The binding makes every node and mark with these two methods. ProseMirror's own `validate`
 * would throw, and so let one bad value pause everyone's editing.
 */
export const checkedAttributes = Extension.create({
  name: "checkedAttributes",
  onBeforeCreate() {
    const { schema } = this.editor;
    const node = schema.node.bind(schema);
    const mark = schema.mark.bind(schema);
    schema.node = (type, attrs = null, content, marks) =>
      node(type, soundNodeAttributes(nameOf(type), attrs), content, marks);
    schema.mark = (type, attrs = null) =>
      mark(type, soundAttributes(declaration.marks[nameOf(type) as MarkName] ?? {}, attrs));
  },
});
