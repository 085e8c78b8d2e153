/** Getting an account, keeping it, and what an administrator does about other people's. */

import { call, submit } from "../call";
import type { Consent, NewInvitation, NewToken, Standing } from "../schema";

export type {
  AccountView as Member,
  CredentialView as Credential,
  SentInvitation as Invited,
  WaysIn,
} from "../schema";

type Fields = Record<string, string>;

export const auth = {
  ways: () => call("GET /sign-in"),
  signUp: (fields: Fields) => submit("POST /sign-up", fields),
  ticket: (token: string) => call("POST /ticket", { body: { token } }),
  join: (fields: Fields) => submit("POST /join", fields),
  forgot: (fields: Fields) => submit("POST /password/forgot", fields),
  reset: (fields: Fields) => submit("POST /password/reset", fields),
  openLink: (token: string) => call("POST /links/open", { body: { token } }),
};

export const credentials = {
  changePassword: (fields: Fields, endTokens: boolean) =>
    submit("PUT /password", { ...fields, end_tokens: endTokens }),
  list: () => call("GET /credentials"),
  createToken: (body: NewToken) => call("POST /credentials", { body }),
  revoke: (id: string) => call("DELETE /credentials/{id}", { path: { id } }),
};

export const oauth = {
  describe: (query: string) => call("POST /oauth/request", { body: { query } }),
  answer: (body: Consent) => call("POST /oauth/consent", { body }),
};

export const people = {
  list: () => call("GET /people"),
  change: (email: string, body: Standing) =>
    call("PATCH /people/{email}", { path: { email }, body }),
  remove: (email: string, heir?: string) =>
    call("POST /people/{email}/delete", { path: { email }, body: { heir } }),
  resetLink: (email: string) => call("POST /people/{email}/reset", { path: { email } }),
  invite: (email: string, share: Omit<NewInvitation, "email"> = {}) =>
    call("POST /invitations", { body: { email, ...share } }),
  withdraw: (email: string) => call("DELETE /invitations/{email}", { path: { email } }),
};
