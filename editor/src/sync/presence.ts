/** What the exchange does with the cursors and the names of those who are present. */

import {
  type Awareness,
  encodeAwarenessUpdate,
  removeAwarenessStates,
} from "y-protocols/awareness";
import { frames } from "./protocol";
import type { Frame } from "./transport";

/** Gives the frame that tells the others where this tab's cursor is. */
export const ownPresence = (awareness: Awareness): Frame =>
  frames.presence(encodeAwarenessUpdate(awareness, [awareness.doc.clientID]));

/**
 * Repeats this tab's state with a newer clock, or peers that saw it leave would ignore its return.
 */
export function announceReturn(awareness: Awareness): void {
  awareness.setLocalState(awareness.getLocalState());
}

/** Takes the others off the page, since nothing more will be heard of them. */
export function forgetOthers(awareness: Awareness, origin: unknown): void {
  const others = [...awareness.meta.keys()].filter((id) => id !== awareness.doc.clientID);
  removeAwarenessStates(awareness, others, origin);
  // Without their clocks, the states that the server repeats on our return count as new.
  for (const id of others) awareness.meta.delete(id);
}
