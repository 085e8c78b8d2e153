import type { Editor } from "@tiptap/core";
import { ArrowLeft, History, LayoutTemplate, Sparkles } from "lucide-react";
import type { ReactNode } from "react";
import { type DocumentInfo, mayWrite } from "../../api/types";
import { AccountMenu } from "../../core/shell/AccountMenu";
import { hasAccount } from "../../core/shell/account";
import { ExportMenu } from "../../features/export/ExportMenu";
import { placeOf, placePath } from "../../features/library/places";
import { ShareButton } from "../../features/sharing/ShareButton";
import { useWords } from "../../i18n/language";
import { useStore } from "../../state/store";
import type { Provider } from "../../sync/provider";
import type { DocumentLook } from "../../sync/template/documentTemplate";
import { FoldingButton, IconButton } from "../../ui/IconButton";
import { closeView, Link, openView, usePageTitle, useQuery } from "../../ui/router";
import { People } from "./People";
import { SaveStatus } from "./SaveStatus";
import { useTitle } from "./useTitle";

interface Props {
  info: DocumentInfo;
  provider: Provider;
  editor: Editor | null;
  look: DocumentLook;
  templateOpen: boolean;
  onToggleTemplate: () => void;
  chatOpen: boolean;
  onToggleChat: () => void;
  children?: ReactNode;
}

export function DocumentBar(props: Props) {
  const { info, provider, editor, look, templateOpen, onToggleTemplate, chatOpen, onToggleChat } =
    props;
  const words = useWords();
  const title = useTitle(info, editor, look) || words.untitled;
  usePageTitle(title);
  const versionsOpen = useQuery("panel") === "versions";
  const { role } = useStore(provider.standing);
  const back = info.project?.name ?? words.documents.all;
  return (
    <header className="top-bar">
      <Link href={placePath(placeOf(info))} className="icon-button" aria-label={back} title={back}>
        <ArrowLeft />
      </Link>
      <div className="document-name">
        <strong>{title}</strong>
        <SaveStatus provider={provider} />
      </div>
      <People awareness={provider.awareness} />
      {mayWrite(role) && (
        <IconButton
          id="versions-button"
          icon={History}
          label={words.documents.versions}
          aria-expanded={versionsOpen}
          onClick={() => (versionsOpen ? closeView("panel") : openView("panel", "versions"))}
        />
      )}
      <div className="document-actions" data-in-menu={hasAccount() || undefined}>
        {info.role === "owner" && (
          <ShareButton subject={{ kind: "document", id: info.id }} within={info.project} />
        )}
        {hasAccount() && (
          <FoldingButton
            id="template-button"
            icon={LayoutTemplate}
            label={words.look.template}
            aria-expanded={templateOpen}
            onClick={onToggleTemplate}
          />
        )}
        <ExportMenu documentId={info.id} provider={provider} editor={editor} />
      </div>
      {props.children}
      {hasAccount() && (
        <FoldingButton
          id="chat-button"
          icon={Sparkles}
          label={words.chat.title}
          aria-expanded={chatOpen}
          onClick={onToggleChat}
        />
      )}
      <AccountMenu />
    </header>
  );
}
