import type { Failure, Warning } from "../i18n/problem";
import { type PickedFile, request, requestFile, requestJson, upload } from "./request";
import type { DocumentInfo, Place } from "./types";

export type Imported = DocumentInfo & { file: string; warnings: Warning[] };

export interface FailedImport extends Failure {
  id: string;
  name: string;
  project_id: string | null;
}

export interface Origin {
  /** The role that may download it. */
  needs: "editor" | "owner";
  name: string;
  warnings: Warning[];
}

export const imports = {
  async send(files: PickedFile[], place: Place, onProgress: (part: number) => void) {
    const query = new URLSearchParams({
      project_id: place.project_id ?? "",
      folder_id: place.folder_id ?? "",
    });
    const { documents, failures, warnings } = await upload<{
      documents: Imported[];
      failures: FailedImport[];
      warnings: Warning[];
    }>(`/documents/import?${query}`, files, onProgress);
    // The first document's warnings come before those about the files as a whole.
    return { documents, failures, warnings: warnings.slice(documents[0]?.warnings.length) };
  },
  failures: () => requestJson<{ failures: FailedImport[] }>("GET", "/failed-imports"),
  dismiss: (id: string) => request("DELETE", `/failed-imports/${id}`),
  origin: (id: string) =>
    requestJson<{ original: Origin | null }>("GET", `/documents/${id}/import`),
  original: (id: string) => requestFile(`/documents/${id}/original`),
};
