import { isApple } from "../../i18n/formats";
import { words } from "../words";

const ARROWS = { ArrowUp: "↑", ArrowDown: "↓", ArrowLeft: "←", ArrowRight: "→" };
const APPLE = { Mod: "⌘", Ctrl: "⌃", Alt: "⌥", Shift: "⇧", Enter: "↩", Backspace: "⌫" };

/** Spells a shortcut, such as "Mod-Shift-x", as this keyboard does. */
export function keyNames(keys: string): string {
  const names: Record<string, string> = {
    ...ARROWS,
    ...(isApple ? APPLE : { Mod: "Ctrl", ...words().commands.keys }),
  };
  const parts = keys
    .split("-")
    .map((key) => names[key] ?? (key.length > 1 ? key : key.toUpperCase()));
  return parts.join(isApple ? "" : "+");
}
