/** A tab that opens on a document asks at once for all that it will need, not one after another. */

import { askEarly } from "../api/earlyDocument";
import { loadDocumentsPage } from "./library/loadPage";

export const documentAt = (path: string) => /^\/d\/([\w-]+)$/.exec(path)?.[1];
export const loadDocumentPage = () => import("./document/DocumentPage");

export function takeHeadStart(): void {
  if (location.pathname === "/") loadDocumentsPage().catch(() => {});
  const id = documentAt(location.pathname);
  if (!id) return;
  askEarly(id);
  loadDocumentPage().catch(() => {});
}
