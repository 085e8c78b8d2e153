import "./panel.css";
import type { Editor } from "@tiptap/core";
import { RotateCcw, X } from "lucide-react";
import { Suspense, useEffect, useRef, useState } from "react";
import { templateApi } from "../../../api/templates";
import { propertiesBox } from "../../../core/views/frontMatterView";
import { explain } from "../../../i18n/explain";
import { useBilingual } from "../../../i18n/language";
import { useStore } from "../../../state/store";
import type { DocumentTemplate } from "../../../sync/template/documentTemplate";
import { IconButton } from "../../../ui/IconButton";
import { onEscape } from "../../../ui/onEscape";
import { lazyPart } from "../../../ui/upgrade";
import { ErrorText } from "../../../ui/useAction";
import { useLoaded } from "../../../ui/useLoaded";
import { templateWords } from "../strings/panel";
import { useWords } from "../words";
import { Settings } from "./Settings";
import { TemplateChoice } from "./TemplateChoice";

const Preview = lazyPart(() => import("./Preview"));
const TABS = ["settings", "preview"] as const;

interface Props {
  template: DocumentTemplate;
  editor: Editor;
  onClose: () => void;
}

/** Shows the template and its settings, with the PDF beside them. On a phone they are two tabs. */
export default function TemplatePanel({ template, editor, onClose }: Props) {
  const words = useWords();
  const labels = useBilingual(templateWords);
  const shown = useStore(template.shown);
  const { writable } = useStore(template.provider.standing);
  const [loaded, reload] = useLoaded(["templates"], templateApi.templates);
  const [tab, setTab] = useState<(typeof TABS)[number]>("settings");
  const heading = useRef<HTMLHeadingElement>(null);
  useEffect(() => heading.current?.focus(), []);

  function showProperties() {
    onClose();
    const box = propertiesBox(editor);
    box?.setAttribute("open", "");
    // The page is back on screen by then.
    requestAnimationFrame(() => box?.querySelector("textarea")?.focus());
  }

  return (
    <section
      className="template-panel"
      aria-label={words.template.label}
      data-tab={tab}
      onKeyDown={onEscape(onClose)}
    >
      <header>
        <h2 ref={heading} tabIndex={-1}>
          {words.template.label}
        </h2>
        <div className="tabs">
          {TABS.map((each) => (
            <button
              key={each}
              type="button"
              aria-pressed={tab === each}
              onClick={() => setTab(each)}
            >
              {labels[each]}
            </button>
          ))}
        </div>
        <IconButton icon={X} label={labels.close} onClick={onClose} />
      </header>
      <div className="settings">
        {loaded.state === "failed" && (
          <div className="template-choice">
            <ErrorText>{explain(loaded.error)}</ErrorText>
            <button type="button" className="button" onClick={reload}>
              {words.retry}
            </button>
          </div>
        )}
        {loaded.state === "ready" && shown && (
          <>
            <TemplateChoice
              template={template}
              templates={loaded.value.templates}
              reload={reload}
            />
            <Settings template={template} shown={shown} offer={loaded.value} writable={writable} />
            <footer>
              <button
                type="button"
                className="button"
                disabled={!writable || shown.overridden.length === 0}
                onClick={() => template.changes.make({ kind: "reset", key: "" })}
              >
                <RotateCcw />
                {labels.restore}
              </button>
              {propertiesBox(editor) && (
                <button type="button" className="text-button" onClick={showProperties}>
                  {labels.showProperties}
                </button>
              )}
            </footer>
          </>
        )}
      </div>
      <Suspense fallback={<div className="pdf-preview" />}>
        <Preview documentId={template.documentId} provider={template.provider} />
      </Suspense>
    </section>
  );
}
