/** A tab that opens on a document asks at once for all that it will need, not one after another. */

import { api } from "../api/api";
import type { DocumentInfo } from "../api/types";

const early = new Map<string, Promise<DocumentInfo>>();

export const documentAt = (path: string) => /^\/d\/([\w-]+)$/.exec(path)?.[1];
export const loadDocumentPage = () => import("./document/DocumentPage");
export const loadDocumentsPage = () => import("./library/DocumentsPage");

export function takeHeadStart(): void {
  if (location.pathname === "/") loadDocumentsPage().catch(() => {});
  const id = documentAt(location.pathname);
  if (!id) return;
  const asked = api.document(id);
  early.set(id, asked);
  // The page asks again, perhaps once someone has signed in, and then tells of any failure.
  asked.catch(() => early.delete(id));
  loadDocumentPage().catch(() => {});
}

/** The early answer serves once: it holds the rights of whoever opened the tab. */
export function askAbout(id: string): Promise<DocumentInfo> {
  const asked = early.get(id) ?? api.document(id);
  early.clear();
  return asked;
}
