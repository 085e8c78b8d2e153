import type { Editor } from "@tiptap/core";
import { useEffect, useMemo, useRef } from "react";
import { imports, type Origin } from "../../api/imports";
import type { DocumentInfo } from "../../api/types";
import type { Desk, Overlay } from "../../core/commands/command";
import { hasAccount } from "../../core/shell/account";
import { DocumentConversation } from "../../features/chat/documentConversation";
import { Comments } from "../../features/comments/comments";
import { Mode } from "../../features/suggesting/mode";
import { tellOfRestores } from "../../features/versions/restoreNews";
import { Store } from "../../state/store";
import type { DocumentLook } from "../../sync/template/documentTemplate";

/** What commands act on, once there is an editor. Its conversation follows the server meanwhile. */
export function useDesk(
  info: DocumentInfo,
  look: DocumentLook,
  editor: Editor | null,
  openChat: () => void,
): Desk | null {
  const latest = useRef(openChat);
  latest.current = openChat;
  const desk = useMemo((): Desk | null => {
    if (!editor) return null;
    const { provider } = look;
    const conversation = new DocumentConversation(info.id, provider, editor);
    return {
      editor,
      info,
      look,
      provider,
      overlay: new Store<Overlay | null>(null),
      conversation,
      mode: new Mode(info.id, provider, editor, conversation.review),
      comments: new Comments(info.id, provider, editor),
      finding: new Store<{ replacing: boolean } | null>(null),
      outlineOpen: new Store(false),
      origin: new Store<Origin | null>(null),
      showChat: () => latest.current(),
    };
  }, [info, look, editor]);
  useEffect(() => (hasAccount() ? desk?.conversation.open() : undefined), [desk]);
  useEffect(() => desk?.comments.open(), [desk]);
  useEffect(() => desk?.mode.open(), [desk]);
  useEffect(() => (desk ? tellOfRestores(desk.provider) : undefined), [desk]);
  useEffect(() => {
    if (!desk || !hasAccount()) return;
    imports.origin(desk.info.id).then(
      ({ original }) => desk.origin.set(original),
      (error: unknown) => console.warn("Whether it was imported is not known.", error),
    );
  }, [desk]);
  return desk;
}
