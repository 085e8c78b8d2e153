import { call } from "./call";

export type { RecoveredTextView as Recovered } from "./schema";

export const recoveredTexts = {
  list: (documentId: string) => call("GET /documents/{id}/recovered", { path: { id: documentId } }),
  remove: (id: string) => call("DELETE /recovered/{id}", { path: { id } }),
};
