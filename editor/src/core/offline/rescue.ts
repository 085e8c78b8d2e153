/** A copy that cannot be saved, as a file. */

import type { JSONContent } from "@tiptap/core";
import { yXmlFragmentToProsemirrorJSON } from "@tiptap/y-tiptap";
import { api } from "../../api/api";
import type { Download } from "../../api/request";
import type { DocumentInfo } from "../../api/types";
import type { CopyStore } from "../../sync/offline/copyStore";
import { LocalCopy } from "../../sync/offline/localCopy";
import { words } from "../words";

const PATIENCE_MS = 15_000;

export async function rescueKept(copyStore: CopyStore, info: DocumentInfo): Promise<Download> {
  const copy = await LocalCopy.open(copyStore, info);
  return rescue(copy).finally(() => copy.close());
}

/**
 * Gives a copy as a file: Markdown if the server can write it, else plain text. What has no place
 * in it comes last.
 */
export async function rescue({ doc, info, unsaved }: LocalCopy): Promise<Download> {
  const { content = [] }: JSONContent = yXmlFragmentToProsemirrorJSON(
    doc.getXmlFragment("default"),
  );
  content.push(...(unsaved.recovered ?? []).flatMap(({ blocks }) => blocks));
  for (const change of unsaved.changes) {
    if (change.kind !== "field") continue;
    const text = words().labelled(change.label) + change.value.replaceAll("\n", ", ");
    content.push({ type: "paragraph", content: [{ type: "text", text }] });
  }
  const name = info.title || words().untitled;
  const file = await api.writeMarkdown(content, AbortSignal.timeout(PATIENCE_MS)).then(
    ({ markdown }) => new File([`${markdown}\n`], `${name}.md`, { type: "text/markdown" }),
    () =>
      new File([`${content.map(plainText).join("\n\n")}\n`], `${name}.txt`, { type: "text/plain" }),
  );
  return { file, warnings: [] };
}

const INLINE_HOLDERS = ["paragraph", "heading", "codeBlock", "frontMatter", "htmlBlock"];

function plainText({ type = "", text, attrs = {}, content, marks }: JSONContent): string {
  const href = marks?.find((mark) => mark.type === "link")?.attrs?.href;
  if (text !== undefined) return href && href !== text ? `${text} <${href}>` : text;
  if (type === "hardBreak") return "\n";
  if (type === "softBreak") return " ";
  const between = INLINE_HOLDERS.includes(type) ? "" : type === "tableRow" ? "\t" : "\n";
  if (content?.length) return content.map(plainText).join(between);
  const said = Object.values(attrs).filter((value) => value && typeof value === "string");
  return said.length > 0 && between ? `[${said.join(" ").slice(0, 2000)}]` : "";
}
