import { call, open } from "./call";
import type { Phrases } from "./schema";

export type { ActionView as RunAction, RunView as Run } from "./schema";

export type Settlement = "accept" | "reject" | "reopen" | "undo" | "redo";

export const runs = {
  get: (id: string) => call("GET /runs/{id}", { path: { id } }),
  stop: (id: string) => call("POST /runs/{id}/stop", { path: { id } }),
  /** `only` has the ids of some edits and actions. All of them are settled, or none. */
  settle: (id: string, settlement: Settlement, body: { only: string[]; tab?: string }) =>
    call(`POST /runs/{id}/${settlement}`, { path: { id }, body }),
  replace: (projectId: string, body: Phrases) =>
    call("POST /projects/{id}/replace", { path: { id: projectId }, body }),
  /** Resolves when the run's stream of events ends. */
  async whenEnded(id: string, signal: AbortSignal): Promise<void> {
    const events = await open("GET /runs/{id}/events", { path: { id }, signal });
    await events.text();
  },
  /** Gives the numbers of an edit's proposed changes that still fit their document. */
  async fitting(editId: string): Promise<number[]> {
    const { changes } = await call("GET /edits/{id}/preview", { path: { id: editId } });
    return changes.map(({ number }) => number);
  },
};
