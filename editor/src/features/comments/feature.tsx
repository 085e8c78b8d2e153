/** Threads of comments, and the marks that tie them to the text. */

import { hasAccount } from "../../core/account/account";
import { closePanel, openPanel, useOpenPanel } from "../../core/panels";
import type { BarProps, ContextProps, EditorFeature } from "../../core/registry/editorFeature";
import { conversationOf } from "../chat/documentConversation";
import { anchors } from "./anchors";
import { CommentsButton, CommentsPanel } from "./CommentsPanel";
import { COMMENT_COMMANDS } from "./commands";
import { commentsOf } from "./comments";

const open = () => openPanel("comments");
const close = () => closePanel("comments");

function Button({ context }: BarProps) {
  const isOpen = useOpenPanel() === "comments";
  if (!context || !hasAccount()) return null;
  return (
    <CommentsButton comments={commentsOf(context)} open={isOpen} onClick={isOpen ? close : open} />
  );
}

function OpenCommentsPanel({ context }: ContextProps) {
  return useOpenPanel() === "comments" && <CommentsPanel context={context} onClose={close} />;
}

export const feature: EditorFeature = {
  commands: COMMENT_COMMANDS,
  plugins: () => ({ decorations: [anchors()] }),
  slots: { barEnd: Button, panels: OpenCommentsPanel },
  impliedPanels: { comment: "comments" },
  start(context) {
    const comments = commentsOf(context);
    // This ends with the page, since both stores do.
    comments.threads.subscribe(() => {
      const isAnyOpen = comments.threads.get()?.some((thread) => !thread.resolved);
      conversationOf(context).hasComments.set(Boolean(isAnyOpen));
    });
    return comments.open();
  },
};
