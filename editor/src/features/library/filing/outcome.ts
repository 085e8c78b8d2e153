/** Tells what came of a request about several documents. */

import type { Filed } from "../../../api/library";
import { libraryChanged } from "../../../api/libraryChanges";
import type { DocumentInfo } from "../../../api/types";
import { explainFailure } from "../../../i18n/explain";
import { language } from "../../../i18n/language";
import { notify, notifyError } from "../../../ui/notices";
import { words } from "../words";
import { filingWords, type Some } from "./filingWords";

const MOST_NAMED = 3;

export const said = () => filingWords[language.get()];

export const nameOf = (document?: DocumentInfo) => document?.title || words().untitled;

export const idsOf = (documents: DocumentInfo[]) => documents.map(({ id }) => id);

export const someOf = (documents: DocumentInfo[]): Some => ({
  count: documents.length,
  name: nameOf(documents[0]),
});

/** Names the documents that were refused, under each reason. Returns those that were done. */
export function reportRefusals(
  documents: DocumentInfo[],
  { done, refused }: Filed,
  failure: (which: Some) => string,
): DocumentInfo[] {
  const byReason = new Map<string, string[]>();
  for (const refusal of refused) {
    const reason = explainFailure(refusal);
    const name = nameOf(documents.find(({ id }) => id === refusal.id));
    byReason.set(reason, [...(byReason.get(reason) ?? []), name]);
  }
  const lines = [...byReason].map(([reason, names]) => {
    const named = names.slice(0, MOST_NAMED);
    return said().refusal(named, names.length - named.length, reason);
  });
  const left = documents.filter(({ id }) => !done.includes(id));
  if (lines.length > 0) notify({ tone: "warning", title: failure(someOf(left)), lines });
  return documents.filter(({ id }) => done.includes(id));
}

/** Sends one request for all the documents, and tells of any failure. Resolves to those done. */
export async function fileAll(
  documents: DocumentInfo[],
  send: (ids: string[]) => Promise<Filed>,
  failure: (which: Some) => string,
): Promise<DocumentInfo[]> {
  const endWait = notify({ tone: "busy", title: said().working, lines: [] });
  try {
    return reportRefusals(documents, await send(idsOf(documents)), failure);
  } catch (error) {
    notifyError(failure(someOf(documents)), error);
    return [];
  } finally {
    endWait();
    libraryChanged();
  }
}
