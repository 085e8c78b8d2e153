import { useState, useSyncExternalStore } from "react";
import { closeView, openView, useQuery } from "../shell/router";

/** Below this width the chat covers the page; the style sheet has the same figure. */
const roomForChat = matchMedia("(min-width: 56rem)");

function followRoom(listener: () => void) {
  roomForChat.addEventListener("change", listener);
  return () => roomForChat.removeEventListener("change", listener);
}

/** What is open beside the page. Whatever covers it is in the address, so that Back closes it. */
export function usePanels() {
  const panel = useQuery("panel");
  const hasRoom = useSyncExternalStore(followRoom, () => roomForChat.matches);
  const [isPutAway, setIsPutAway] = useState(false);
  const templateOpen = panel === "template";
  const chatOpen = panel === "chat" || (hasRoom && !isPutAway && !templateOpen);

  function openChat() {
    setIsPutAway(false);
    if (hasRoom) closeView("panel");
    else openView("panel", "chat");
  }

  function closeChat() {
    if (hasRoom) setIsPutAway(true);
    closeView("panel");
  }

  function closeTemplate() {
    document.getElementById("template-button")?.focus();
    closeView("panel");
  }

  return {
    chatOpen,
    templateOpen,
    openChat,
    closeChat,
    closeTemplate,
    toggleChat: chatOpen ? closeChat : openChat,
    toggleTemplate: templateOpen ? closeTemplate : () => openView("panel", "template"),
  };
}
