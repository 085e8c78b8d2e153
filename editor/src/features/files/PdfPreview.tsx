import { useEffect, useRef, useState } from "react";
import { files, type KeptFile } from "../../api/files";
import { Loading } from "../../core/shell/PlainPage";
import { useBilingual } from "../../i18n/language";
import { Problem } from "../../i18n/problem";
import { LoadFailure } from "../../ui/LoadFailure";
import { openPdf, type Pdf, PdfWorker } from "../../ui/pdf/openPdf";
import { PdfPage } from "../../ui/pdf/PdfPage";
import { useLoaded } from "../../ui/useLoaded";
import { NoPreview } from "./NoPreview";
import { fileWords } from "./strings/files";

/** A small file can claim any number of pages, and each would be an element. */
const MOST_PAGES = 2000;

export default function PdfPreview({ file }: { file: KeptFile }) {
  const words = useBilingual(fileWords);
  const [worker] = useState(() => new PdfWorker());
  const [loaded, reload] = useLoaded(["PDF", file.id], async () =>
    openPdf(await files.bytes(file.id), worker),
  );
  useEffect(() => () => worker.destroy(), [worker]);

  if (loaded.state === "loading") return <Loading />;
  if (loaded.state === "ready") return <Pages {...loaded.value} />;
  if (loaded.error instanceof Problem) return <LoadFailure of={loaded} onRetry={reload} />;
  const isLocked = loaded.error instanceof Error && loaded.error.name === "PasswordException";
  return <NoPreview file={file} title={isLocked ? words.locked : words.previewFailed} />;
}

function Pages({ pdf, ratio }: { pdf: Pdf; ratio: number }) {
  const words = useBilingual(fileWords);
  const frame = useRef<HTMLElement>(null);
  const [width, setWidth] = useState(0);
  useEffect(() => {
    const observer = new ResizeObserver(([entry]) =>
      setWidth(Math.round(entry?.contentRect.width ?? 0)),
    );
    observer.observe(frame.current as HTMLElement);
    return () => observer.disconnect();
  }, []);

  const numbers = Array.from(
    { length: Math.min(pdf.numPages, MOST_PAGES) },
    (_, index) => index + 1,
  );
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard scrolls it
    <section className="pdf-pages" ref={frame} tabIndex={0} aria-label={words.pages}>
      {numbers.map((number) => (
        <PdfPage key={number} pdf={pdf} ratio={ratio} number={number} width={width} />
      ))}
      {pdf.numPages > MOST_PAGES && <p className="quiet">{words.morePages}</p>}
    </section>
  );
}
