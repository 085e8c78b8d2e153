import { call } from "./call";

export const documentLinks = {
  backlinks: (id: string) => call("GET /documents/{id}/backlinks", { path: { id } }),
  headings: (id: string) => call("GET /documents/{id}/headings", { path: { id } }),
  destination: (id: string, href: string) =>
    call("GET /documents/{id}/destination", { path: { id }, query: { href } }),
};
