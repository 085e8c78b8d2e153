/** The ways in which an image comes to be stored with a document. */

import { call, sendFiles } from "./call";
import type { ListedImage } from "./schema";

export type { ListedImage as StoredImage } from "./schema";

/** Each gives the `src` that shows the image in the document. */
export const storing = {
  async upload(id: string, file: File, onProgress?: (part: number) => void): Promise<string> {
    const files = [{ file, path: file.name }];
    const added = await sendFiles(
      "POST /documents/{id}/assets",
      { path: { id } },
      files,
      onProgress,
    );
    return added.src;
  },

  async fetch(id: string, url: string): Promise<string> {
    const added = await call("POST /documents/{id}/assets/fetch", { path: { id }, body: { url } });
    return added.src;
  },

  /** An image that the other document does not have either keeps its `src`. */
  async copy(id: string, { document_id, src }: ListedImage): Promise<string> {
    const body = { document_id, sources: [src] };
    const { sources } = await call("POST /documents/{id}/assets/copy", { path: { id }, body });
    return Object.values(sources)[0] ?? src;
  },
};

export const storedImages = () => call("GET /images");
