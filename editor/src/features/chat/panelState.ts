/** Whether the chat shows. Where there is room it is open by default, and so not in the address. */

import { useSyncExternalStore } from "react";
import { type OpenDocument, oncePer } from "../../core/context";
import { closePanel, dropImpliedPanels, openPanel, useOpenPanel } from "../../core/panels";
import { Store, useStore } from "../../state/store";
import type { Provider } from "../../sync/provider";
import { closeView } from "../../ui/router";

/** Below this width the chat covers the page. The style sheet has the same figure. */
const roomForChat = matchMedia("(min-width: 56rem)");

function followRoom(listener: () => void) {
  roomForChat.addEventListener("change", listener);
  return () => roomForChat.removeEventListener("change", listener);
}

/** Whether the person has closed the chat since they opened the document. */
const putAwayOf = oncePer((_provider: Provider) => new Store(false));

export function useIsChatOpen({ provider }: OpenDocument): boolean {
  const panel = useOpenPanel();
  const hasRoom = useSyncExternalStore(followRoom, () => roomForChat.matches);
  const isPutAway = useStore(putAwayOf(provider));
  return panel === "chat" || (panel === null && hasRoom && !isPutAway);
}

export function showChat({ provider }: OpenDocument): void {
  putAwayOf(provider).set(false);
  dropImpliedPanels();
  if (roomForChat.matches) closeView("panel");
  else openPanel("chat");
}

export function hideChat({ provider }: OpenDocument): void {
  if (roomForChat.matches) putAwayOf(provider).set(true);
  closePanel("chat");
}
