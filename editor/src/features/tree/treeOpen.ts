/** Whether the project's tree shows. A wide window remembers it, and a narrow one has a drawer. */

import type { EditorContext } from "../../core/context";
import { preference, useStore } from "../../state/store";

const wide = () => matchMedia("(width >= 75rem)");

const isWide = {
  get: () => wide().matches,
  subscribe(listener: () => void) {
    const query = wide();
    query.addEventListener("change", listener);
    return () => query.removeEventListener("change", listener);
  },
};

const docking = preference("tree", ["open", "closed"], "open");

export function toggleTree({ overlay }: EditorContext): void {
  if (isWide.get()) docking.set(docking.get() === "open" ? "closed" : "open");
  else overlay.set(overlay.get() === "tree" ? null : "tree");
}

/** Says how the tree shows, if it does. */
export function useTreeShape({ info, overlay }: EditorContext): "docked" | "drawer" | null {
  const hasRoom = useStore(isWide);
  const isDocked = useStore(docking) === "open";
  const isDrawn = useStore(overlay) === "tree";
  if (!info.project) return null;
  if (hasRoom) return isDocked ? "docked" : null;
  return isDrawn ? "drawer" : null;
}
