/** Remembers in which documents a person chose to suggest. */

import { signedInUser } from "../../core/account/account";
import { hasUnsent } from "../../core/offline/unsent";
import { remembered } from "../../state/store";
import { modeName } from "../../sync/offline/unsentRecords";

/**
 * Gives the two places where the mode is remembered. A tab keeps its own choice through a reload,
 * and a new tab starts with the latest.
 */
function memories(documentId: string) {
  const name = modeName(signedInUser()?.id ?? "", documentId);
  return { ofTab: remembered(name, "sessionStorage"), ofBrowser: remembered(name) };
}

export function rememberMode(documentId: string, suggests: boolean): void {
  const { ofTab, ofBrowser } = memories(documentId);
  ofTab.set(suggests ? "suggesting" : "editing");
  ofBrowser.set(suggests ? "suggesting" : null);
}

/** Says whether the document opens in suggesting mode, as it must if a suggestion is unsent. */
export function opensSuggesting(documentId: string): boolean {
  const { ofTab, ofBrowser } = memories(documentId);
  return (ofTab.get() ?? ofBrowser.get()) === "suggesting" || hasUnsent("suggestions", documentId);
}
