import type { JSONContent } from "@tiptap/core";
import type { Node } from "@tiptap/pm/model";
import { api } from "../../api/api";
import { isA } from "../../core/schema/types";
import { notifyWarnings } from "../../ui/notices";
import { words } from "./words";

const PATIENCE_MS = 3000;
const CHARACTERS_PER_MS = 100;

/** Gives what the text may refer to. Only the labels of footnotes matter. */
function definitionsIn(doc: Node): JSONContent[] {
  const found: JSONContent[] = [];
  doc.descendants((node) => {
    if (isA(node, "linkDefinition", "footnoteDefinition")) found.push(node.copy().toJSON());
    return !node.isTextblock;
  });
  return found;
}

/** Gives the blocks that the server's reader, the only one, makes of Markdown meant for `doc`. */
export async function readMarkdown(markdown: string, doc: Node): Promise<Node[]> {
  const patience = PATIENCE_MS + Math.ceil(markdown.length / CHARACTERS_PER_MS);
  const read = await api.readMarkdown(markdown, definitionsIn(doc), AbortSignal.timeout(patience));
  notifyWarnings(words().clipboard.pasteWarnings, read.warnings);
  return read.content.map(doc.type.schema.nodeFromJSON);
}
