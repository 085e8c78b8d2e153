import { useEffect, useMemo, useRef, useState } from "react";
import { explain, explainWarnings } from "../../../i18n/explain";
import { useBilingual } from "../../../i18n/language";
import { useStore } from "../../../state/store";
import type { Provider } from "../../../sync/provider";
import { PdfPage } from "../../../ui/pdf/PdfPage";
import { ErrorText } from "../../../ui/useAction";
import { templateWords } from "../strings/panel";
import { useWords } from "../words";
import { LivePdf } from "./livePdf";

export default function Preview(props: { documentId: string; provider: Provider }) {
  const { documentId, provider } = props;
  const words = useBilingual(templateWords);
  const { retry } = useWords();
  const live = useMemo(() => new LivePdf(documentId, provider), [documentId, provider]);
  const { printed, error, busy } = useStore(live.state);
  const pages = useRef<HTMLElement>(null);
  const [width, setWidth] = useState(0);

  useEffect(() => live.open(), [live]);
  useEffect(() => () => void printed?.pdf.loadingTask.destroy(), [printed]);
  useEffect(() => {
    const observer = new ResizeObserver(([entry]) => {
      const width = Math.round(entry?.contentRect.width ?? 0);
      live.setSeen(width > 0);
      setWidth(width);
    });
    observer.observe(pages.current as HTMLElement);
    return () => observer.disconnect();
  }, [live]);

  const count = printed?.pdf.numPages ?? 0;
  const warnings = explainWarnings(printed?.warnings ?? []);
  return (
    <div className="pdf-preview" aria-busy={busy}>
      <header>
        <h2>{words.previewTitle}</h2>
        <small>{busy ? words.printing : count > 0 && words.pages(count)}</small>
      </header>
      {error !== null && (
        <div className="preview-notes">
          <ErrorText>{explain(error)}</ErrorText>
          <button type="button" className="button small" onClick={live.retry}>
            {retry}
          </button>
        </div>
      )}
      {error === null && warnings.length > 0 && (
        <ul className="preview-notes" aria-label={words.warnings}>
          {warnings.map((warning) => (
            <li key={warning}>{warning}</li>
          ))}
        </ul>
      )}
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard scrolls it */}
      <section className="pages" ref={pages} tabIndex={0} aria-label={words.previewTitle}>
        {printed &&
          Array.from({ length: count }, (_, index) => index + 1).map((number) => (
            <PdfPage key={number} {...printed} number={number} width={width} />
          ))}
      </section>
    </div>
  );
}
