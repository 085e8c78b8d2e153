import "./pdfPage.css";
import type { PDFDocumentProxy, RenderTask } from "pdfjs-dist";
import { useEffect, useRef, useState } from "react";
import { bilingual } from "../../i18n/bilingual";
import { explain } from "../../i18n/explain";
import { useBilingual } from "../../i18n/language";

/** A page may be a strip of any length, and browsers refuse a canvas that is too large. */
const MOST_PIXELS = 16_000_000;

const pageWords = bilingual(
  {
    page: (number: number) => `Page ${number}`,
    notDrawn: "This page cannot be drawn.",
  },
  {
    page: (number) => `Page ${number}`,
    notDrawn: "Cette page ne peut pas être dessinée.",
  },
);

interface PageProps {
  pdf: PDFDocumentProxy;
  /** Of its width to its height, as far as is known before it is drawn. */
  ratio: number;
  number: number;
  width: number;
}

/**
 * Shows one page of the PDF. It is drawn only near the screen, and its old picture stays until the
 * new one is whole. Its parent must be the element that scrolls.
 */
export function PdfPage({ pdf, ratio, number, width }: PageProps) {
  const { page: label, notDrawn } = useBilingual(pageWords);
  const frame = useRef<HTMLDivElement>(null);
  const [ownRatio, setOwnRatio] = useState<number | null>(null);
  const [isNear, setIsNear] = useState(false);

  useEffect(() => {
    const element = frame.current as HTMLElement;
    const observer = new IntersectionObserver(
      (entries) => setIsNear(entries.at(-1)?.isIntersecting ?? false),
      { root: element.parentElement, rootMargin: "50% 0px" },
    );
    observer.observe(element);
    return () => observer.disconnect();
  }, []);

  useEffect(() => {
    const element = frame.current as HTMLElement;
    if (!isNear || width === 0) return element.replaceChildren();
    let isWanted = true;
    let task: RenderTask | undefined;
    async function draw() {
      const page = await pdf.getPage(number);
      if (!isWanted) return;
      const pixels = element.clientWidth * Math.max(2, devicePixelRatio);
      const size = page.getViewport({ scale: 1 });
      const largest = Math.sqrt(MOST_PIXELS / (size.width * size.height));
      const viewport = page.getViewport({ scale: Math.min(pixels / size.width, largest) });
      setOwnRatio(size.width / size.height);
      const canvas = document.createElement("canvas");
      Object.assign(canvas, { width: viewport.width, height: viewport.height });
      task = page.render({ canvas, viewport });
      await task.promise;
      if (isWanted) element.replaceChildren(canvas);
    }
    draw().catch((error) => isWanted && element.replaceChildren(`${notDrawn} ${explain(error)}`));
    return () => {
      isWanted = false;
      task?.cancel();
    };
  }, [pdf, number, width, isNear, notDrawn]);

  return (
    <div
      ref={frame}
      className="pdf-page"
      role="img"
      aria-label={label(number)}
      style={{ aspectRatio: ownRatio ?? ratio }}
    />
  );
}
