/** The conversation beside a document. */

import { Sparkles } from "lucide-react";
import { hasAccount } from "../../core/account/account";
import type { BarProps, ContextProps, EditorFeature } from "../../core/registry/editorFeature";
import { FoldingButton } from "../../ui/IconButton";
import { ChatPanel } from "./ChatPanel";
import { CHAT_COMMANDS } from "./commands";
import { conversationOf } from "./documentConversation";
import { hideChat, showChat, useIsChatOpen } from "./panelState";
import { useWords } from "./words";

function ChatButton({ opened }: BarProps) {
  const { title } = useWords().chat;
  const isOpen = useIsChatOpen(opened);
  return (
    hasAccount() && (
      <FoldingButton
        id="chat-button"
        icon={Sparkles}
        label={title}
        aria-expanded={isOpen}
        onClick={() => (isOpen ? hideChat(opened) : showChat(opened))}
      />
    )
  );
}

/** A closed chat is only hidden, so that it keeps its place in the thread. */
function Panel({ context }: ContextProps) {
  const isOpen = useIsChatOpen(context);
  return (
    hasAccount() && (
      <ChatPanel
        conversation={conversationOf(context)}
        open={isOpen}
        onClose={() => hideChat(context)}
      />
    )
  );
}

export const feature: EditorFeature = {
  commands: CHAT_COMMANDS,
  slots: { barEnd: ChatButton, panels: Panel },
  start: (context) => (hasAccount() ? conversationOf(context).open() : undefined),
};
