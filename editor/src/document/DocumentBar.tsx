import type { Editor } from "@tiptap/core";
import { ArrowLeft, MessageSquareText } from "lucide-react";
import type { DocumentInfo } from "../api/types";
import { useWords } from "../i18n/language";
import { AccountMenu } from "../shell/AccountMenu";
import { Link, usePageTitle } from "../shell/router";
import type { Provider } from "../sync/provider";
import { FoldingButton } from "../ui/IconButton";
import { ExportMenu } from "./ExportMenu";
import { People } from "./People";
import { SaveStatus } from "./SaveStatus";
import { ShareDialog } from "./ShareDialog";
import { useTitle } from "./useTitle";

interface Props {
  info: DocumentInfo;
  provider: Provider;
  editor: Editor | null;
  chatOpen: boolean;
  onToggleChat: () => void;
}

export function DocumentBar({ info, provider, editor, chatOpen, onToggleChat }: Props) {
  const words = useWords();
  const title = useTitle(info, editor) || words.untitled;
  usePageTitle(title);
  const { all } = words.documents;
  return (
    <header className="top-bar">
      <Link href="/" className="icon-button" aria-label={all} title={all}>
        <ArrowLeft />
      </Link>
      <div className="document-name">
        <strong>{title}</strong>
        <SaveStatus provider={provider} />
      </div>
      <People awareness={provider.awareness} />
      {info.role === "owner" && <ShareDialog documentId={info.id} />}
      <ExportMenu documentId={info.id} provider={provider} />
      <FoldingButton
        icon={MessageSquareText}
        label={words.chat.title}
        aria-expanded={chatOpen}
        onClick={onToggleChat}
      />
      <AccountMenu />
    </header>
  );
}
