import type { Node } from "@tiptap/pm/model";
import type { EditorState, Transaction } from "@tiptap/pm/state";
import { filePath } from "../../api/files";
import type { Span } from "../../core/editing/changeMap";
import { markType, nodeType } from "../../core/schema/types";

/**
 * Gives the transaction that links to these files. It deletes nothing.
 *
 * Some words of one block become the link to a single file. Otherwise the files' names are added
 * after the span, in a paragraph of their own where no link can stand.
 */
export function linksAt(
  { schema, doc, tr }: EditorState,
  { from, to }: Span,
  linked: { id: string; name: string }[],
): Transaction {
  const link = markType(schema, "link");
  const markFor = (id: string) => link.create({ href: filePath(id) });
  const $end = doc.resolve(to);
  const takesLinks = $end.parent.inlineContent && $end.parent.type.allowsMarkType(link);
  const isWords = doc.resolve(from).sameParent($end) && doc.textBetween(from, to).trim() !== "";
  const [only] = linked;
  if (only && linked.length === 1 && takesLinks && isWords) {
    return tr.addMark(from, to, markFor(only.id));
  }

  const names: Node[] = linked
    .flatMap(({ id, name }) => [schema.text(", "), schema.text(name, [markFor(id)])])
    .slice(1);
  if (!takesLinks) {
    const below = $end.parent.isTextblock ? $end.after() : to;
    return tr.insert(below, nodeType(schema, "paragraph").create(null, names));
  }
  if (/[^\s(«“'’]$/.test($end.nodeBefore?.text ?? "")) names.unshift(schema.text(" "));
  if (/^[\p{L}\d]/u.test($end.nodeAfter?.text ?? "")) names.push(schema.text(" "));
  return tr.insert(to, names);
}
