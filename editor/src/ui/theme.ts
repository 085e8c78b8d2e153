import { preference, Store } from "../state/store";

export const THEMES = ["system", "light", "dark"] as const;
export const theme = preference("theme", THEMES, "system");

/** The theme in force, once "system" is resolved. */
export const colourScheme = new Store<"light" | "dark">("light");

const systemIsDark = matchMedia("(prefers-color-scheme: dark)");

function applyTheme(): void {
  const chosen = theme.get();
  const system = systemIsDark.matches ? "dark" : "light";
  colourScheme.set(chosen === "system" ? system : chosen);
  document.documentElement.dataset.theme = colourScheme.get();
}

theme.subscribe(applyTheme);
systemIsDark.addEventListener("change", applyTheme);
applyTheme();
