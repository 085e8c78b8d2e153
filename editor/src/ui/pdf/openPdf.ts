/** Reading a PDF. The library only draws pages: it runs none of the file's scripts or actions. */

import { GlobalWorkerOptions, getDocument, PDFWorker } from "pdfjs-dist/legacy/build/pdf.mjs";
import workerUrl from "pdfjs-dist/legacy/build/pdf.worker.min.mjs?url";
import jpeg2000Url from "pdfjs-dist/wasm/openjpeg_nowasm_fallback.js?url";

GlobalWorkerOptions.workerSrc = workerUrl;

export type { PDFDocumentProxy as Pdf } from "pdfjs-dist";
export { PDFWorker as PdfWorker };

/** Gives the PDF, and the ratio of its first page's width to its height. */
export async function openPdf(data: ArrayBuffer, worker: PDFWorker) {
  // The content security policy allows no WebAssembly, so the JPEG 2000 of scans is decoded by a
  // script. The library takes that script's folder and adds a name, which here falls in the query.
  const options = { useWasm: false, wasmUrl: `${jpeg2000Url}?/` };
  const pdf = await getDocument({ data, worker, ...options }).promise;
  const { width, height } = (await pdf.getPage(1)).getViewport({ scale: 1 });
  return { pdf, ratio: width / height };
}
