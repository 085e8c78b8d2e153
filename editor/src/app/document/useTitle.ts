import type { Editor } from "@tiptap/core";
import type { Node } from "@tiptap/pm/model";
import { useEffect } from "react";
import type { DocumentInfo } from "../../api/types";
import { useEditorState } from "../../core/editing/useEditorState";
import { isA } from "../../core/schema/types";
import { useStore } from "../../state/store";
import type { DocumentLook } from "../../sync/template/documentTemplate";

function firstHeading(doc: Node): string {
  const heading = doc.children.find((block) => isA(block, "heading") && block.textContent.trim());
  return heading?.textBetween(0, heading.content.size, " ", " ").trim() ?? "";
}

/** The title as it is being typed: the look's, else the first heading's text. */
export function useTitle(info: DocumentInfo, editor: Editor | null, look: DocumentLook): string {
  const declared = useStore(look.reader.look)?.title;
  const typed = useEditorState(editor, () => editor && firstHeading(editor.state.doc));
  const title = declared || (typed ?? info.title);
  useEffect(() => look.provider.copy.note({ title: title || info.title }), [look, title, info]);
  return title;
}
