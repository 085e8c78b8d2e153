import { request, requestJson } from "./request";
import type { Role, SharedRole } from "./types";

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

/** One way by which a role reaches a person. */
export interface Source {
  kind: "owner" | "share" | "link" | "project";
  role: Role;
}

export interface Person {
  email: string;
  name: string;
  /** The strongest comes first, and is the access that they have unless they are disabled. */
  sources: Source[];
  /** For a project: the number of its documents on which they may do more. */
  documents: number;
  disabled: boolean;
}

/** Who can open a document or a project. */
export interface Access {
  people: Person[];
  links: ShareLink[];
  /** The live links of a document's project. */
  project_links: ShareLink[];
}

const pathOf = ({ kind, id }: Subject) => `/${kind}s/${id}`;

const sharePath = (subject: Subject, email: string) =>
  `${pathOf(subject)}/shares/${encodeURIComponent(email)}`;

export const sharing = {
  list: (subject: Subject) => requestJson<Access>("GET", `${pathOf(subject)}/shares`),
  give: (subject: Subject, email: string, role: SharedRole) =>
    request("PUT", sharePath(subject, email), { role }),
  take: (subject: Subject, email: string) => request("DELETE", sharePath(subject, email)),
  addLink: (subject: Subject, link: Pick<ShareLink, "role" | "expires_at">) =>
    requestJson<ShareLink & { path: string }>("POST", `${pathOf(subject)}/links`, link),
  removeLink: (id: string) => request("DELETE", `/links/${id}`),
};
