/** What an administrator does about groups. */

import { call } from "../call";
import type { GroupChange } from "../schema";

export type { GroupView as Group } from "../schema";

export const groups = {
  list: () => call("GET /groups"),
  create: (name: string) => call("POST /groups", { body: { name } }),
  change: (id: string, body: GroupChange) => call("PATCH /groups/{id}", { path: { id }, body }),
  remove: (id: string) => call("DELETE /groups/{id}", { path: { id } }),
  addMember: (id: string, email: string) =>
    call("PUT /groups/{id}/members/{email}", { path: { id, email } }),
  removeMember: (id: string, email: string) =>
    call("DELETE /groups/{id}/members/{email}", { path: { id, email } }),
};
