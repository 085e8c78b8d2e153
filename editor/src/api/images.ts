/** The ways in which an image comes to be stored with a document. */

import { requestJson, upload } from "./request";

export interface StoredImage {
  document_id: string;
  src: string;
}

/** Each gives the `src` that shows the image in the document. */
export const storing = {
  async upload(id: string, file: File, onProgress: (part: number) => void): Promise<string> {
    const files = [{ file, path: file.name }];
    return (await upload<StoredImage>(`/documents/${id}/assets`, files, onProgress)).src;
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
