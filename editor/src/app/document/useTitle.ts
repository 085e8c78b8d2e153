import type { Editor } from "@tiptap/core";
import type { Node } from "@tiptap/pm/model";
import { useEffect } from "react";
import type { OpenDocument } from "../../core/context";
import { useEditorState } from "../../core/editing/useEditorState";
import { isA } from "../../core/schema/types";
import { useStore } from "../../state/store";

function firstHeading(doc: Node): string {
  const heading = doc.children.find((block) => isA(block, "heading") && block.textContent.trim());
  return heading?.textBetween(0, heading.content.size, " ", " ").trim() ?? "";
}

/** Gives the title as it is being typed: the front matter's, else the first heading's text. */
export function useTitle(
  { info, provider, template }: OpenDocument,
  editor: Editor | null,
): string {
  const declared = useStore(template.reader.look)?.title;
  const typed = useEditorState(editor, () => editor && firstHeading(editor.state.doc));
  const title = declared || (typed ?? info.title);
  useEffect(() => provider.copy.note({ title: title || info.title }), [provider, title, info]);
  return title;
}
