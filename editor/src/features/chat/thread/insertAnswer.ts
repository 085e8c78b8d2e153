import { insertBelow } from "../../../core/editing/insertBelow";
import { words } from "../../../i18n/language";
import { readMarkdown } from "../../clipboard/readMarkdown";
import type { Entry } from "../conversation";
import type { DocumentConversation } from "../documentConversation";
import { withSourcesNamed } from "./citations";

/** Puts an answer's blocks below the cursor's, or on its blank line. No text is replaced. */
export async function insertAnswer(conversation: DocumentConversation, answer: Entry) {
  const { editor, provider } = conversation;
  const citations = await conversation.citationsNow(answer);
  const markdown = withSourcesNamed(answer.text, citations, words().sources.unnamed);
  const blocks = await readMarkdown(markdown, editor.state.doc);
  if (editor.isDestroyed) return;
  insertBelow(editor.view, provider.history, blocks);
}
