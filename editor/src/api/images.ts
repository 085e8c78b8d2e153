/** The ways in which an image comes to be stored with a document. */

import { Problem, requestJson, succeeded } from "./request";

export interface StoredImage {
  document_id: string;
  src: string;
}

/** `fetch` cannot tell how much of a file has gone. */
function send(path: string, file: File, onProgress: (part: number) => void): Promise<Response> {
  return new Promise((resolve, reject) => {
    const sending = new XMLHttpRequest();
    const form = new FormData();
    form.set("file", file);
    sending.upload.onprogress = ({ loaded, total }) => onProgress(loaded / total);
    sending.onerror = () => reject(new Problem("offline"));
    sending.onload = () => {
      const headers = { "Content-Type": sending.getResponseHeader("Content-Type") ?? "" };
      resolve(new Response(sending.responseText || null, { status: sending.status, headers }));
    };
    sending.open("POST", `/api${path}`);
    sending.send(form);
  });
}

/** Each gives the `src` that shows the image in the document. */
export const storing = {
  async upload(id: string, file: File, onProgress: (part: number) => void): Promise<string> {
    const response = await succeeded(await send(`/documents/${id}/assets`, file, onProgress));
    return ((await response.json()) as StoredImage).src;
  },

  async fetch(id: string, url: string): Promise<string> {
    return (await requestJson<StoredImage>("POST", `/documents/${id}/assets/fetch`, { url })).src;
  },

  /** An image that the other document does not have either keeps its `src`. */
  async copy(id: string, { document_id, src }: StoredImage): Promise<string> {
    const { sources } = await requestJson<{ sources: Record<string, string> }>(
      "POST",
      `/documents/${id}/assets/copy`,
      { document_id, sources: [src] },
    );
    return Object.values(sources)[0] ?? src;
  },
};

export const storedImages = () => requestJson<{ images: StoredImage[] }>("GET", "/images");
