import { request, requestJson } from "./request";
import type { Share, SharedRole } from "./types";

/** What is shared. */
export interface Subject {
  kind: "document" | "project";
  id: string;
}

export interface ShareLink {
  id: string;
  role: SharedRole;
  created_at: string;
  expires_at: string | null;
  /** The accounts that have opened it. A new link has no list. */
  people?: { name: string }[];
}

const pathOf = ({ kind, id }: Subject) => `/${kind}s/${id}`;

const sharePath = (subject: Subject, email: string) =>
  `${pathOf(subject)}/shares/${encodeURIComponent(email)}`;

export const sharing = {
  list: (subject: Subject) =>
    requestJson<{ shares: Share[]; links: ShareLink[] }>("GET", `${pathOf(subject)}/shares`),
  give: (subject: Subject, email: string, role: SharedRole) =>
    request("PUT", sharePath(subject, email), { role }),
  take: (subject: Subject, email: string) => request("DELETE", sharePath(subject, email)),
  addLink: (subject: Subject, link: Pick<ShareLink, "role" | "expires_at">) =>
    requestJson<ShareLink & { path: string }>("POST", `${pathOf(subject)}/links`, link),
  removeLink: (id: string) => request("DELETE", `/links/${id}`),
};
