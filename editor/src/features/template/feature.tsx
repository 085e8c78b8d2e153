/** A document's template: its fields and its styles on the page, and the panel that sets them. */

import { LayoutTemplate } from "lucide-react";
import { hasAccount } from "../../core/account/account";
import { DOCUMENT_COMMAND } from "../../core/commands/command";
import { closePanel, openPanel, useOpenPanel } from "../../core/panels";
import type { ContextProps, EditorFeature } from "../../core/registry/editorFeature";
import { bilingual } from "../../i18n/bilingual";
import { FoldingButton } from "../../ui/IconButton";
import { lazyPart } from "../../ui/upgrade";
import { TemplateBanners } from "./TemplateBanners";
import { useWords } from "./words";

const TemplatePanel = lazyPart(() => import("./panel/TemplatePanel"));

const open = () => openPanel("template");
const close = () => closePanel("template");

function TemplateButton() {
  const label = useWords().template.label;
  const isOpen = useOpenPanel() === "template";
  return (
    hasAccount() && (
      <FoldingButton
        id="template-button"
        icon={LayoutTemplate}
        label={label}
        aria-expanded={isOpen}
        onClick={isOpen ? close : open}
      />
    )
  );
}

function Banners({ context }: ContextProps) {
  return <TemplateBanners template={context.template} editor={context.editor} />;
}

function OpenTemplatePanel({ context }: ContextProps) {
  const isOpen = useOpenPanel() === "template";
  return (
    isOpen && <TemplatePanel template={context.template} editor={context.editor} onClose={close} />
  );
}

export const feature: EditorFeature = {
  commands: [
    {
      id: "template",
      ...DOCUMENT_COMMAND,
      order: 30,
      label: bilingual("Template", "Modèle"),
      search: "look layout preview mise en page aperçu",
      icon: LayoutTemplate,
      run: open,
    },
  ],
  slots: { barActions: TemplateButton, banners: Banners, panels: OpenTemplatePanel },
};
