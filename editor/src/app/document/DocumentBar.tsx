import { ArrowLeft } from "lucide-react";
import { mayWrite } from "../../api/types";
import { hasAccount } from "../../core/account/account";
import type { BarProps } from "../../core/registry/editorFeature";
import { Slot } from "../../core/registry/Slot";
import { AccountMenu } from "../../core/shell/AccountMenu";
import { placeOf, placePath } from "../../features/library/places";
import { useWords } from "../../features/library/words";
import { TreeButton } from "../../features/tree/TreeButton";
import { useStore } from "../../state/store";
import { Link, usePageTitle } from "../../ui/router";
import { DocumentMenu } from "./DocumentMenu";
import { People } from "./People";
import { SaveStatus } from "./SaveStatus";
import { useTitle } from "./useTitle";

/**
 * Shows the top bar of a document: its name, who is there, and the buttons that the features add.
 */
export function DocumentBar({ opened, context }: BarProps) {
  const { info, provider } = opened;
  const { role } = useStore(provider.standing);
  const words = useWords();
  const title = useTitle(opened, context?.editor ?? null) || words.untitled;
  usePageTitle(title);
  const back = info.project?.name ?? words.documents.all;
  return (
    <header className="top-bar">
      <Link href={placePath(placeOf(info))} className="icon-button" aria-label={back} title={back}>
        <ArrowLeft />
      </Link>
      {context && info.project && <TreeButton context={context} />}
      <div className="document-name">
        {context && mayWrite(role) ? (
          <button
            type="button"
            title={words.library.rename}
            aria-haspopup="dialog"
            onClick={() => context.overlay.set("rename")}
          >
            <strong>{title}</strong>
          </button>
        ) : (
          <strong>{title}</strong>
        )}
        <SaveStatus provider={provider} />
      </div>
      <People awareness={provider.awareness} />
      <Slot name="barStart" opened={opened} context={context} />
      <div className="document-actions" data-in-menu={hasAccount() || undefined}>
        <Slot name="barActions" opened={opened} context={context} />
      </div>
      {context && hasAccount() && <DocumentMenu context={context} />}
      <Slot name="barEnd" opened={opened} context={context} />
      <AccountMenu />
    </header>
  );
}
