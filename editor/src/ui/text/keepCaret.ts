import type { MouseEvent } from "react";
import { isTextBox } from "./textBox";

const CONTROL = "button, summary, input[type=checkbox]";
/** These open something that takes the keys next, or are part of it. */
const TAKES_FOCUS = "[aria-haspopup], .top-bar *, [role=dialog] *, [role=menu] *";

/**
 * Handles `mousedown`, so that a click on a button leaves the caret where it is. The button would
 * otherwise swallow what is typed next, and be pressed again by each space.
 */
export function keepCaret(event: MouseEvent): void {
  const control = (event.target as Element).closest(CONTROL);
  const focused = document.activeElement;
  if (!control || control.matches(TAKES_FOCUS) || !(focused instanceof HTMLElement)) return;
  if (focused.isContentEditable || isTextBox(focused)) event.preventDefault();
}
