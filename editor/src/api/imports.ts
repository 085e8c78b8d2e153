import { call, download, sendFiles } from "./call";
import type { PickedFile } from "./request";
import type { FailedImportView } from "./schema";
import type { Place } from "./types";

export type {
  ImportedDocument as Imported,
  ImportOutcome,
  OriginalView as Origin,
} from "./schema";

/** One that was never sent has no date. */
export type FailedImport = Omit<FailedImportView, "created_at">;

export const imports = {
  async send(
    files: PickedFile[],
    { project_id, folder_id }: Place,
    jobId: string,
    onProgress: (part: number) => void,
  ) {
    const query = { project_id, folder_id, job_id: jobId };
    const report = await sendFiles("POST /documents/import", { query }, files, onProgress);
    const { documents, failures, warnings } = report;
    // The first document's warnings come before those about the files as a whole.
    return { documents, failures, warnings: warnings.slice(documents[0]?.warnings.length) };
  },
  outcome: (id: string) => call("GET /imports/{id}", { path: { id } }),
  failures: () => call("GET /failed-imports"),
  dismiss: (id: string) => call("DELETE /failed-imports/{id}", { path: { id } }),
  origin: (id: string) => call("GET /documents/{id}/import", { path: { id } }),
  original: (id: string) => download("GET /documents/{id}/original", { path: { id } }),
};
