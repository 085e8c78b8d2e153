import { useState, useSyncExternalStore } from "react";
import { hasAccount } from "../../core/shell/account";
import { closeView, openView, useQuery } from "../../ui/router";

/** Below this width the chat covers the page; the style sheet has the same figure. */
const roomForChat = matchMedia("(min-width: 56rem)");

function followRoom(listener: () => void) {
  roomForChat.addEventListener("change", listener);
  return () => roomForChat.removeEventListener("change", listener);
}

/** The focus leaves a closing panel for its button, or for the menu that a phone has instead. */
function focusButton(panel: string): void {
  const buttons = [`#${panel}-button`, ".top-bar [data-phone]"];
  buttons
    .map((selector) => document.querySelector<HTMLElement>(selector))
    .find((button) => button?.offsetParent)
    ?.focus();
}

/** What is open beside the page. Whatever covers it is in the address, so that Back closes it. */
export function usePanels() {
  const wanted = useQuery("panel");
  const panel = hasAccount() ? wanted : "none";
  const hasRoom = useSyncExternalStore(followRoom, () => roomForChat.matches);
  const [isPutAway, setIsPutAway] = useState(false);
  const templateOpen = panel === "template";
  const isThreadNamed = useQuery("comment") !== null;
  const commentsOpen = hasAccount() && (panel === "comments" || (!panel && isThreadNamed));
  const chatOpen = panel === "chat" || (hasRoom && !isPutAway && !panel && !commentsOpen);

  function openChat() {
    setIsPutAway(false);
    closeView("comment");
    if (hasRoom) closeView("panel");
    else openView("panel", "chat");
  }

  function closeChat() {
    focusButton("chat");
    if (hasRoom) setIsPutAway(true);
    closeView("panel");
  }

  function closeTemplate() {
    focusButton("template");
    closeView("panel");
  }

  function closeComments() {
    focusButton("comments");
    closeView("comment");
    closeView("panel");
  }

  return {
    commentsOpen,
    closeComments,
    toggleComments: commentsOpen ? closeComments : () => openView("panel", "comments"),
    chatOpen,
    templateOpen,
    versionsOpen: panel === "versions",
    openChat,
    closeChat,
    closeTemplate,
    toggleChat: chatOpen ? closeChat : openChat,
    toggleTemplate: templateOpen ? closeTemplate : () => openView("panel", "template"),
  };
}
