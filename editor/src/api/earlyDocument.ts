/** Lets a tab ask about its document before the page that needs the answer has loaded. */

import { api } from "./api";
import type { DocumentInfo } from "./types";

const early = new Map<string, Promise<DocumentInfo>>();

export function askEarly(id: string): void {
  const asked = api.document(id);
  early.set(id, asked);
  // The page asks again, perhaps once someone has signed in, and then tells of any failure.
  asked.catch(() => early.delete(id));
}

/** The early answer serves once: it holds the rights of whoever opened the tab. */
export function askAbout(id: string): Promise<DocumentInfo> {
  const asked = early.get(id) ?? api.document(id);
  early.clear();
  return asked;
}
