import { insertBelow } from "../../../core/editing/insertBelow";
import { readMarkdown } from "../../clipboard/readMarkdown";
import type { BesideDocument } from "../besideDocument";
import type { Entry } from "../entries";
import { words } from "../words";
import { withSourcesNamed } from "./citations";

/** Puts an answer's blocks below the cursor's, or on its blank line. No text is replaced. */
export async function insertAnswer(conversation: BesideDocument, answer: Entry) {
  const { editor, provider } = conversation;
  const citations = await conversation.citationsNow(answer);
  const markdown = withSourcesNamed(answer.text, citations, words().sources.unnamed);
  const blocks = await readMarkdown(markdown, editor.state.doc);
  if (editor.isDestroyed) return;
  insertBelow(editor.view, provider.history, blocks);
}
