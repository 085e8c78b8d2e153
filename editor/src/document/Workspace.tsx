import { type DragEvent, useRef, useState } from "react";
import type { DocumentInfo } from "../api/types";
import { ChatPanel } from "../chat/ChatPanel";
import { continueAtEnd } from "../editing/blocks";
import { run } from "../editing/createEditor";
import { useWords } from "../i18n/language";
import { useStore } from "../shell/store";
import type { Provider } from "../sync/provider";
import { instead } from "../ui/Menu";
import { ContentBanner, SyncBanner } from "./Banners";
import { DocumentBar } from "./DocumentBar";
import { Toolbar } from "./Toolbar";
import { useEditor } from "./useEditor";
import { useLeaveWarning } from "./useLeaveWarning";
import { useUndoKeys } from "./useUndoKeys";

/** Below this width the chat goes under the page; the style sheet has the same figure. */
const hasRoomForChat = () => matchMedia("(min-width: 56rem)").matches;

/** One open document: its bar, its page and the chat beside it. */
export function Workspace({ info, provider }: { info: DocumentInfo; provider: Provider }) {
  const words = useWords();
  const { loaded, writable } = useStore(provider.status);
  const sheet = useRef<HTMLDivElement>(null);
  const editor = useEditor(sheet, info.id, provider);
  const [chatOpen, setChatOpen] = useState(hasRoomForChat);
  useUndoKeys(editor, provider.history);
  useLeaveWarning(provider);

  return (
    // A file dropped beside the page would replace the application in this tab.
    // biome-ignore lint/a11y/noStaticElementInteractions: it only cancels the browser's default
    <div className="workspace" onDragOver={refuseFiles} onDrop={refuseFiles}>
      <DocumentBar
        info={info}
        provider={provider}
        editor={editor}
        chatOpen={chatOpen}
        onToggleChat={() => setChatOpen(!chatOpen)}
      />
      <main className="desk">
        {editor && writable && (
          <Toolbar editor={editor} history={provider.history} documentId={info.id} />
        )}
        <SyncBanner provider={provider} />
        {editor && <ContentBanner editor={editor} />}
        <div className="scroller">
          {!loaded && <p className="quiet loading">{words.loading}</p>}
          <div className="sheet" ref={sheet} />
          <div
            className="sheet-end"
            aria-hidden
            onMouseDown={instead(() => editor?.view.editable && run(editor, continueAtEnd))}
          />
        </div>
      </main>
      {editor && (
        <ChatPanel
          documentId={info.id}
          provider={provider}
          editor={editor}
          open={chatOpen}
          onClose={() => setChatOpen(false)}
        />
      )}
    </div>
  );
}

function refuseFiles(event: DragEvent): void {
  if (event.dataTransfer.types.includes("Files")) event.preventDefault();
}
