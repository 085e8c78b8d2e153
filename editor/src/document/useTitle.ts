import type { Editor } from "@tiptap/core";
import type { Node } from "@tiptap/pm/model";
import { useEditorState } from "@tiptap/react";
import type { DocumentInfo } from "../api/types";
import { isA } from "../schema/types";

/** The front matter's one-line title, else the first heading's text. */
function titleOf(doc: Node): string {
  const yaml = isA(doc.firstChild, "frontMatter") ? doc.child(0).textContent : "";
  const declared = /^title: +(["']?)([^>|\s].*?)\1 *$/m.exec(yaml)?.[2];
  const heading = doc.children.find((block) => isA(block, "heading") && block.textContent.trim());
  return declared ?? heading?.textBetween(0, heading.content.size, " ", " ").trim() ?? "";
}

/** The title as it is being typed. */
export function useTitle(info: DocumentInfo, editor: Editor | null): string {
  const typed = useEditorState({ editor, selector: () => editor && titleOf(editor.state.doc) });
  return typed ?? info.title;
}
