/** Source that was typed and not applied. It outlasts the view, a reload and the tab. */

import { remembered, rememberedNames } from "../../state/store";
import { notify } from "../../ui/notices";
import { words } from "../words";

export interface UnappliedSource {
  /** The source as the server gave it, which the changes are measured from. */
  before: string;
  after: string;
}

/** Those that the browser's storage does not hold, or not yet. */
const unstored = new Map<string, UnappliedSource>();
const PAUSE_MS = 400;
let timer: number | undefined;

export const sourceKey = (accountId: string, documentId: string) =>
  `source.${accountId}.${documentId}`;

export const keptSource = (key: string): UnappliedSource | null =>
  unstored.get(key) ?? JSON.parse(remembered(key).get() ?? "null");

export function keepSource(key: string, unapplied: UnappliedSource | null): void {
  clearTimeout(timer);
  timer = setTimeout(store, PAUSE_MS);
  if (unapplied && unapplied.after !== unapplied.before) unstored.set(key, unapplied);
  else {
    unstored.delete(key);
    remembered(key).set(null);
  }
}

export function eraseSources(accountId: string): void {
  for (const key of [...unstored.keys(), ...rememberedNames()]) {
    if (key.startsWith(sourceKey(accountId, ""))) keepSource(key, null);
  }
}

function store(): void {
  for (const [key, unapplied] of unstored) {
    const memory = remembered(key);
    const text = JSON.stringify(unapplied);
    memory.set(text);
    if (memory.get() === text) unstored.delete(key);
    else
      notify({
        tone: "warning",
        title: words().unappliedSource.kept,
        lines: [words().unappliedSource.notKept],
      });
  }
}

addEventListener("beforeunload", (event) => {
  store();
  if (unstored.size > 0) event.preventDefault();
});
