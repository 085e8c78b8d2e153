import type { KeyboardEvent } from "react";

/** Makes Escape close a panel, unless the key was meant for a menu or a dialog of its own. */
export const onEscape = (close: () => void) => (event: KeyboardEvent) => {
  const isOwn = event.currentTarget.contains(event.target as Node) && !event.defaultPrevented;
  if (event.key === "Escape" && isOwn) close();
};
