import { type DragEvent, Suspense, useRef } from "react";
import { hasAccount } from "../../core/account/account";
import { useCommandKeys } from "../../core/commands/useCommandKeys";
import type { OpenDocument } from "../../core/context";
import { continueAtEnd } from "../../core/editing/blocks";
import { run } from "../../core/editing/run";
import { useLeaveWarning } from "../../core/offline/useLeaveWarning";
import type { ContextProps } from "../../core/registry/editorFeature";
import { editorFeatures } from "../../core/registry/editorRegistry";
import { Slot } from "../../core/registry/Slot";
import { useWords } from "../../core/words";
import { Sheet } from "../../features/template/Sheet";
import { useStore } from "../../state/store";
import { instead } from "../../ui/Menu";
import { useQuery } from "../../ui/router";
import { keepCaret } from "../../ui/text/keepCaret";
import { useVisibleViewport } from "../../ui/useVisibleViewport";
import { ContentBanner, SyncBanner } from "./Banners";
import { DocumentBar } from "./DocumentBar";
import { Toolbar } from "./Toolbar";
import { useEditor } from "./useEditor";
import { useEditorContext } from "./useEditorContext";
import { useUndoKeys } from "./useUndoKeys";

/** Gives the component that the address asks for in place of the page. A guest has none. */
function useViewInsteadOfPage() {
  const name = useQuery("view");
  if (!hasAccount()) return undefined;
  const views = editorFeatures().flatMap((feature) => Object.entries(feature.views ?? {}));
  return views.find(([viewName]) => viewName === name)?.[1];
}

function InPageTools({ context }: ContextProps) {
  const { writable, suggesting } = useStore(context.provider.standing);
  return (writable || suggesting) && <Slot name="inPage" context={context} />;
}

function OverPageTools({ context }: ContextProps) {
  useCommandKeys(context);
  return <Slot name="overPage" context={context} />;
}

/** Lays out one open document: its bars, its page, and the slots that the features fill. */
export function Workspace({ opened }: { opened: OpenDocument }) {
  const { provider, template } = opened;
  const words = useWords();
  const sheet = useRef<HTMLDivElement>(null);
  const editor = useEditor(sheet, opened);
  const context = useEditorContext(opened, editor);
  const View = useViewInsteadOfPage();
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
      <DocumentBar opened={opened} context={context} />
      <main className="editor-area">
        {context && !View && <Toolbar context={context} />}
        <SyncBanner provider={provider} />
        {editor && <ContentBanner editor={editor} />}
        {context && <Slot name="banners" context={context} />}
        {context && View && (
          <Suspense>
            <View context={context} />
          </Suspense>
        )}
        <div className="page-area" hidden={View !== undefined}>
          <div className="scroller">
            {!editor && <p className="quiet loading">{words.loading}</p>}
            <Sheet template={template} editor={editor} place={sheet} />
            <div
              className="sheet-end"
              aria-hidden
              onMouseDown={instead(() => editor?.view.editable && run(editor, continueAtEnd))}
            />
            {context && !View && <InPageTools context={context} />}
          </div>
          {context && !View && <Slot name="aroundPage" context={context} />}
        </div>
      </main>
      {context && <OverPageTools context={context} />}
      {context && <Slot name="panels" context={context} />}
    </div>
  );
}

function refuseFiles(event: DragEvent): void {
  if (event.dataTransfer.types.includes("Files")) event.preventDefault();
}
