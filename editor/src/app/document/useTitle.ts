import type { Editor } from "@tiptap/core";
import type { Node } from "@tiptap/pm/model";
import { useEffect } from "react";
import type { OpenDocument } from "../../core/context";
import { useEditorState } from "../../core/editing/useEditorState";
import { isA } from "../../core/schema/types";
import { givenTitleOf, shownTitleOf } from "../../features/library/titles";
import { useStore } from "../../state/store";

function firstHeading(doc: Node): string {
  const heading = doc.children.find((block) => isA(block, "heading") && block.textContent.trim());
  return heading?.textBetween(0, heading.content.size, " ", " ").trim() ?? "";
}

/** Gives the title that it was given, else the front matter's, else the first heading as typed. */
export function useTitle(
  { info, provider, template }: OpenDocument,
  editor: Editor | null,
): string {
  const given = useStore(givenTitleOf(provider));
  const declared = useStore(template.reader.look)?.title;
  const typed = useEditorState(editor, () => editor && firstHeading(editor.state.doc));
  const title = given || declared || (typed ?? info.title);
  useEffect(() => {
    provider.copy.note({ title: title || info.title, given_title: given });
    shownTitleOf(provider).set(title);
  }, [provider, title, given, info]);
  return title;
}
