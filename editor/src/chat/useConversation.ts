import type { Editor } from "@tiptap/core";
import { useEffect, useMemo } from "react";
import type { Provider } from "../sync/provider";
import { Conversation } from "./conversation";

/** The conversation, which follows the server for as long as its panel exists. */
export function useConversation(documentId: string, provider: Provider, editor: Editor) {
  const conversation = useMemo(
    () => new Conversation(documentId, provider, editor),
    [documentId, provider, editor],
  );
  useEffect(() => conversation.open(), [conversation]);
  return conversation;
}
