import { Selection } from "@tiptap/pm/state";
import { readMarkdown } from "../clipboard/readMarkdown";
import { words } from "../i18n/language";
import { isA } from "../schema/types";
import { withSourcesNamed } from "./citations";
import type { Entry } from "./conversation";
import type { DocumentConversation } from "./documentConversation";

/** Puts an answer's blocks below the cursor's, or on its blank line. No text is replaced. */
export async function insertAnswer(conversation: DocumentConversation, answer: Entry) {
  const { editor, provider } = conversation;
  const citations = await conversation.citationsNow(answer);
  const markdown = withSourcesNamed(answer.text, citations, words().sources.unnamed);
  const blocks = await readMarkdown(markdown, editor.state.doc);
  if (editor.isDestroyed) return;
  const { tr, selection } = editor.state;
  const { $to } = selection;
  const to = $to.parent.isTextblock ? $to.after() : $to.pos;
  const isBlank = isA($to.parent, "paragraph") && $to.parent.childCount === 0;
  tr.replaceWith(isBlank ? $to.before() : to, to, blocks);
  tr.setSelection(Selection.near(tr.doc.resolve(tr.mapping.map(to)), -1));
  editor.view.focus();
  provider.history.asOneStep(() => editor.view.dispatch(tr.scrollIntoView()));
}
