import { type DragEvent, lazy, Suspense, useRef, useState } from "react";
import type { DocumentInfo } from "../api/types";
import { ChatPanel } from "../chat/ChatPanel";
import { continueAtEnd } from "../editing/blocks";
import { run } from "../editing/createEditor";
import { useWords } from "../i18n/language";
import { ImageTools } from "../images/ImageTools";
import type { DocumentLook } from "../look/documentLook";
import { LookBanners } from "../look/LookBanners";
import { Sheet } from "../look/Sheet";
import { navigate, useQuery } from "../shell/router";
import { useStore } from "../shell/store";
import type { Provider } from "../sync/provider";
import { instead } from "../ui/Menu";
import { ContentBanner, SyncBanner } from "./Banners";
import { DocumentBar } from "./DocumentBar";
import { Toolbar } from "./Toolbar";
import { useEditor } from "./useEditor";
import { useLeaveWarning } from "./useLeaveWarning";
import { useUndoKeys } from "./useUndoKeys";

const TemplatePanel = lazy(() => import("../templates/TemplatePanel"));

interface Props {
  info: DocumentInfo;
  provider: Provider;
  look: DocumentLook;
}

/** Below this width the chat goes under the page; the style sheet has the same figure. */
const hasRoomForChat = () => matchMedia("(min-width: 56rem)").matches;

/** One open document: its bar, its page and the chat or the template panel beside it. */
export function Workspace({ info, provider, look }: Props) {
  const words = useWords();
  const { writable } = useStore(provider.status);
  const sheet = useRef<HTMLDivElement>(null);
  const editor = useEditor(sheet, look);
  const [chatOpen, setChatOpen] = useState(hasRoomForChat);
  useUndoKeys(editor, provider);
  useLeaveWarning(provider);
  const templateOpen = useQuery("panel") === "template";

  async function closeTemplate() {
    document.getElementById("template-button")?.focus();
    await navigate(`/d/${info.id}`);
  }

  function toggleChat() {
    setChatOpen(templateOpen || !chatOpen);
    if (templateOpen) void navigate(`/d/${info.id}`);
  }

  return (
    // A file dropped beside the page would replace the application in this tab.
    // biome-ignore lint/a11y/noStaticElementInteractions: it only cancels the browser's default
    <div className="workspace" onDragOver={refuseFiles} onDrop={refuseFiles}>
      <DocumentBar
        info={info}
        provider={provider}
        editor={editor}
        look={look}
        templateOpen={templateOpen}
        onToggleTemplate={
          templateOpen ? closeTemplate : () => navigate(`/d/${info.id}?panel=template`)
        }
        chatOpen={chatOpen && !templateOpen}
        onToggleChat={toggleChat}
      />
      <main className="desk">
        {editor && writable && (
          <Toolbar editor={editor} history={provider.history} documentId={info.id} />
        )}
        <SyncBanner provider={provider} />
        {editor && <ContentBanner editor={editor} />}
        {editor && <LookBanners look={look} editor={editor} />}
        <div className="scroller">
          {!editor && <p className="quiet loading">{words.loading}</p>}
          <Sheet look={look} editor={editor} place={sheet} />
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
          open={chatOpen && !templateOpen}
          onClose={() => setChatOpen(false)}
        />
      )}
      {editor && <ImageTools editor={editor} />}
      {editor && templateOpen && (
        <Suspense>
          <TemplatePanel look={look} editor={editor} onClose={closeTemplate} />
        </Suspense>
      )}
    </div>
  );
}

function refuseFiles(event: DragEvent): void {
  if (event.dataTransfer.types.includes("Files")) event.preventDefault();
}
