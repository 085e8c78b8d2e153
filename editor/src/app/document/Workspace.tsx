import { type DragEvent, Suspense, useRef } from "react";
import type { DocumentInfo } from "../../api/types";
import { run } from "../../core/createEditor";
import { continueAtEnd } from "../../core/editing/blocks";
import { useLeaveWarning } from "../../core/offline/useLeaveWarning";
import { hasAccount } from "../../core/shell/account";
import { ChatPanel } from "../../features/chat/ChatPanel";
import { CommentsButton, CommentsPanel } from "../../features/comments/CommentsPanel";
import { ImageTools } from "../../features/images/ImageTools";
import { RecoveredBanner } from "../../features/recovered/RecoveredBanner";
import { DraftBanner } from "../../features/suggesting/ModeControls";
import { Sheet } from "../../features/template/Sheet";
import { LookBanners } from "../../features/template/TemplateBanners";
import { useWords } from "../../i18n/language";
import type { Provider } from "../../sync/provider";
import type { DocumentLook } from "../../sync/template/documentTemplate";
import { instead } from "../../ui/Menu";
import { useQuery } from "../../ui/router";
import { keepCaret } from "../../ui/text/keepCaret";
import { lazyPart } from "../../ui/upgrade";
import { useVisibleViewport } from "../../ui/useVisibleViewport";
import { ContentBanner, SyncBanner } from "./Banners";
import { DocumentBar } from "./DocumentBar";
import { DocumentMenu } from "./DocumentMenu";
import { AroundPage, InPage, OverPage } from "./PageTools";
import { Toolbar } from "./Toolbar";
import { useDesk } from "./useDesk";
import { useEditor } from "./useEditor";
import { usePanels } from "./usePanels";
import { useUndoKeys } from "./useUndoKeys";

const SourceView = lazyPart(() => import("../../features/source/SourceView"));
const TemplatePanel = lazyPart(() => import("../../features/template/panel/TemplatePanel"));
const VersionsPanel = lazyPart(() => import("../../features/versions/VersionsPanel"));

interface Props {
  info: DocumentInfo;
  provider: Provider;
  look: DocumentLook;
}

/** One open document: its bar, its page and the chat or the template panel beside it. */
export function Workspace({ info, provider, look }: Props) {
  const words = useWords();
  const sheet = useRef<HTMLDivElement>(null);
  const editor = useEditor(sheet, look);
  const { commentsOpen, toggleComments, closeComments, versionsOpen, ...panels } = usePanels();
  const { chatOpen, openChat, toggleChat, closeChat, templateOpen, toggleTemplate, closeTemplate } =
    panels;
  const desk = useDesk(info, look, editor, openChat);
  const sourceOpen = useQuery("view") === "source" && hasAccount();
  const frame = useRef<HTMLDivElement>(null);
  useVisibleViewport(frame);
  useUndoKeys(editor, provider);
  useLeaveWarning(provider);

  return (
    // A file dropped beside the page would replace the application in this tab.
    // biome-ignore lint/a11y/noStaticElementInteractions: it only cancels the browser's default
    <div
      className="workspace"
      ref={frame}
      onDragOver={refuseFiles}
      onDrop={refuseFiles}
      onMouseDown={keepCaret}
    >
      <DocumentBar
        info={info}
        provider={provider}
        editor={editor}
        look={look}
        templateOpen={templateOpen}
        onToggleTemplate={toggleTemplate}
        chatOpen={chatOpen}
        onToggleChat={toggleChat}
      >
        {desk && hasAccount() && <DocumentMenu desk={desk} />}
        {desk && hasAccount() && (
          <CommentsButton comments={desk.comments} open={commentsOpen} onClick={toggleComments} />
        )}
      </DocumentBar>
      <main className="desk">
        {desk && !sourceOpen && <Toolbar desk={desk} />}
        <SyncBanner provider={provider} />
        {desk && hasAccount() && <RecoveredBanner desk={desk} />}
        {desk && <DraftBanner desk={desk} />}
        {editor && <ContentBanner editor={editor} />}
        {editor && <LookBanners look={look} editor={editor} />}
        {desk && sourceOpen && (
          <Suspense>
            <SourceView desk={desk} />
          </Suspense>
        )}
        <div className="page-area" hidden={sourceOpen}>
          <div className="scroller">
            {!editor && <p className="quiet loading">{words.loading}</p>}
            <Sheet look={look} editor={editor} place={sheet} />
            <div
              className="sheet-end"
              aria-hidden
              onMouseDown={instead(() => editor?.view.editable && run(editor, continueAtEnd))}
            />
            {desk && !sourceOpen && <InPage desk={desk} />}
          </div>
          {desk && !sourceOpen && <AroundPage desk={desk} />}
        </div>
      </main>
      {desk && <OverPage desk={desk} />}
      {desk && hasAccount() && (
        <ChatPanel conversation={desk.conversation} open={chatOpen} onClose={closeChat} />
      )}
      {desk && commentsOpen && <CommentsPanel desk={desk} onClose={closeComments} />}
      {editor && <ImageTools editor={editor} />}
      <Suspense>{desk && versionsOpen && <VersionsPanel desk={desk} />}</Suspense>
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
