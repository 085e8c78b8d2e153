/** Getting an account, keeping it, and what an administrator does about other people's. */

import type { Cause } from "../i18n/problem";
import { request, requestJson } from "./request";
import type { SharedRole, User } from "./types";

type Fields = Record<string, string>;

export interface WaysIn {
  sign_up: boolean;
  mail: boolean;
  /** The provider's name. */
  single_sign_on: string | null;
}

export interface Credential {
  id: string;
  kind: "session" | "token";
  /** A session's is its browser's user agent. */
  label: string;
  current: boolean;
  created_at: string;
}

export interface Member {
  email: string;
  name: string;
  admin: boolean;
  disabled: boolean;
}

export interface Invited {
  email: string;
  path: string;
  mailed: boolean;
  mail_error: string | null;
  mail_cause: Cause | null;
}

type Carried = { document_id?: string; project_id?: string; role?: SharedRole };
type Everyone = { people: Member[]; invitations: { email: string; expires_at: string }[] };

export const auth = {
  ways: () => requestJson<WaysIn>("GET", "/sign-in"),
  signUp: (fields: Fields) => requestJson<User>("POST", "/sign-up", fields),
  ticket: (token: string) => requestJson<{ email: string }>("POST", "/ticket", { token }),
  join: (fields: Fields) => requestJson<User>("POST", "/join", fields),
  forgot: (fields: Fields) => request("POST", "/password/forgot", fields),
  reset: (fields: Fields) => requestJson<User>("POST", "/password/reset", fields),
  openLink: (token: string) =>
    requestJson<{ document_id?: string; project_id?: string }>("POST", "/links/open", { token }),
};

export const credentials = {
  changePassword: (fields: Fields, endTokens: boolean) =>
    request("PUT", "/password", { ...fields, end_tokens: endTokens }),
  list: () => requestJson<{ credentials: Credential[] }>("GET", "/credentials"),
  createToken: (fields: Fields) => requestJson<{ token: string }>("POST", "/credentials", fields),
  revoke: (id: string) => request("DELETE", `/credentials/${id}`),
};

export const people = {
  list: () => requestJson<Everyone>("GET", "/people"),
  change: (email: string, standing: Partial<Pick<Member, "admin" | "disabled">>) =>
    request("PATCH", `/people/${encodeURIComponent(email)}`, standing),
  resetLink: (email: string) =>
    requestJson<{ path: string }>("POST", `/people/${encodeURIComponent(email)}/reset`),
  invite: (email: string, share: Carried = {}) =>
    requestJson<Invited>("POST", "/invitations", { email, ...share }),
  withdraw: (email: string) => request("DELETE", `/invitations/${encodeURIComponent(email)}`),
};
