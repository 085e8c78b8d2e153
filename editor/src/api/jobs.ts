import { call } from "./call";

export type { JobView as Job } from "./schema";

const ID_BYTES = 12;

/** Makes an id for a job that is about to be asked for, so that it can be followed at once. */
export function newJobId(): string {
  const bytes = crypto.getRandomValues(new Uint8Array(ID_BYTES));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

export const jobs = {
  list: () => call("GET /jobs").then((reply) => reply.jobs),
  get: (id: string) => call("GET /jobs/{id}", { path: { id } }),
  cancel: (id: string) => call("POST /jobs/{id}/cancel", { path: { id } }),
};
