/** Which panel is open beside the page. It is in the address, so that Back closes it. */

import { useStore } from "../state/store";
import { address, closeView, openView } from "../ui/router";
import { hasAccount } from "./account/account";
import { editorFeatures } from "./registry/editorRegistry";

const impliedPanels = () =>
  editorFeatures().flatMap((feature) => Object.entries(feature.impliedPanels ?? {}));

/** Gives the name of the panel that the address asks for, if any. A guest has no panels. */
export function useOpenPanel(): string | null {
  const query = new URL(useStore(address), location.origin).searchParams;
  if (!hasAccount()) return null;
  const implied = impliedPanels().find(([parameter]) => query.has(parameter));
  return query.get("panel") || (implied?.[1] ?? null);
}

export const openPanel = (name: string) => openView("panel", name);

/** Takes out of the address the parameters that imply a panel: those of one panel, or else all. */
export function dropImpliedPanels(name?: string): void {
  for (const [parameter, panel] of impliedPanels()) {
    if (name === undefined || panel === name) closeView(parameter);
  }
}

/** Closes a panel. The focus goes to `#NAME-button`, or to the menu that a phone has instead. */
export function closePanel(name: string): void {
  const selectors = [`#${name}-button`, ".top-bar [data-phone]"];
  const buttons = selectors.map((selector) => document.querySelector<HTMLElement>(selector));
  buttons.find((button) => button?.offsetParent)?.focus();
  dropImpliedPanels(name);
  closeView("panel");
}
