import { call } from "../call";
import type { LinkView, NewLink, UsedLink } from "../schema";
import type { Role, SharedRole } from "../types";

export type {
  Access,
  GroupAccess,
  Invitee,
  PersonAccess as Person,
  Recipients,
  RoleSource as Source,
} from "../schema";

/** What is shared. */
export interface Subject {
  kind: "document" | "project";
  id: string;
}

/** A link of a document's project does not say who has opened it. */
export type ShareLink = LinkView & Partial<UsedLink>;

export const sharing = {
  list: ({ kind, id }: Subject) => call(`GET /${kind}s/{id}/shares`, { path: { id } }),
  give: ({ kind, id }: Subject, email: string, role: Role) =>
    call(`PUT /${kind}s/{id}/shares/{email}`, { path: { id, email }, body: { role } }),
  take: ({ kind, id }: Subject, email: string) =>
    call(`DELETE /${kind}s/{id}/shares/{email}`, { path: { id, email } }),
  giveGroup: ({ kind, id }: Subject, group_id: string, role: SharedRole) =>
    call(`PUT /${kind}s/{id}/groups/{group_id}`, { path: { id, group_id }, body: { role } }),
  takeGroup: ({ kind, id }: Subject, group_id: string) =>
    call(`DELETE /${kind}s/{id}/groups/{group_id}`, { path: { id, group_id } }),
  withdrawOffer: ({ kind, id }: Subject, email: string) =>
    call(`DELETE /${kind}s/{id}/invitations/{email}`, { path: { id, email } }),
  handOver: ({ kind, id }: Subject, email: string) =>
    call(`POST /${kind}s/{id}/transfer`, { path: { id }, body: { email } }),
  suggest: (q: string) => call("GET /recipients", { query: { q } }),
  addLink: ({ kind, id }: Subject, body: NewLink) =>
    call(`POST /${kind}s/{id}/links`, { path: { id }, body }),
  removeLink: (id: string) => call("DELETE /links/{id}", { path: { id } }),
};
