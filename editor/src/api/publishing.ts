import { call, download } from "./call";
import type { SiteChoice } from "./schema";

export type { SiteCandidate, SiteView as Site } from "./schema";

export const sites = {
  get: (id: string) => call("GET /projects/{id}/site", { path: { id } }),
  candidates: (id: string) => call("GET /projects/{id}/site/candidates", { path: { id } }),
  save: (id: string, body: SiteChoice) => call("PUT /projects/{id}/site", { path: { id }, body }),
  unpublish: (id: string) => call("DELETE /projects/{id}/site", { path: { id } }),
  archive: (id: string) => download("GET /projects/{id}/site/export", { path: { id } }),
};

export const publicationOf = (id: string) =>
  call("GET /documents/{id}/publication", { path: { id } });
