import { call } from "../call";
import type { Subject } from "./sharing";

export type { ActivityLine } from "../schema";

/** Reads a page of a subject's log, or with null of the server's. `before` is a page's `next`. */
export function readActivity(subject: Subject | null, before: string | null) {
  const query = { before };
  if (!subject) return call("GET /admin/activity", { query });
  return call(`GET /${subject.kind}s/{id}/activity`, { path: { id: subject.id }, query });
}
