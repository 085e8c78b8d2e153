/** Notices that the server now has another build than the one in this tab. */

import { type ComponentType, lazy, useEffect } from "react";
import { words } from "../i18n/words";
import { notify } from "./notices";

const entryOf = (page: Document) =>
  page.querySelector("script[type=module][src^='/assets/']")?.getAttribute("src");

const ownEntry = entryOf(document);

export async function checkBuild(): Promise<void> {
  // A server that is away is asked again on its return.
  const page = await fetch("/")
    .then((reply) => reply.text())
    .catch(() => "");
  const entry = entryOf(new DOMParser().parseFromString(page, "text/html"));
  if (entry && entry !== ownEntry) askToReload(words().upgrade.updated, words().upgrade.reload);
}

export function watchBuild(): void {
  addEventListener("online", checkBuild);
  addEventListener("vite:preloadError", checkBuild);
  document.addEventListener("visibilitychange", () => document.hidden || checkBuild());
}

let dismiss = () => {};

function askToReload(title: string, line: string): void {
  dismiss();
  const action = { label: words().reload, run: () => location.reload() };
  dismiss = notify({ tone: "warning", title, lines: [line], action });
}

/** Tells the person that a script is gone or out of reach, and offers to reload. */
export function reportMissingPart(error: unknown): void {
  console.warn("A part of the page did not load.", error);
  askToReload(words().upgrade.partMissing, words().upgrade.reloadOnline);
}

/**
 * Loads a component on demand, as React's `lazy` does. If its script is gone or out of reach, the
 * page around it stays, and the person is told each time that it should have been shown.
 */
export function lazyPart<Props>(load: () => Promise<{ default: ComponentType<Props> }>) {
  return lazy(() =>
    load().catch((error: unknown) => ({
      default: function MissingPart() {
        useEffect(() => reportMissingPart(error), []);
        return null;
      },
    })),
  );
}
