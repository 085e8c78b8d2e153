import { keydownHandler } from "@tiptap/pm/keymap";
import { useEffect } from "react";
import type { EditorContext } from "../context";
import { isEnabled } from "./availability";
import { allCommands } from "./catalogue";
import type { Command } from "./command";

/**
 * Says whether a command's keys are bound here. Undo has keys of its own, which know about text
 * boxes.
 */
const hasKeys = ({ keys, group }: Command) => keys && group !== "history";

/** Gives the focus to the nearest tools: those that float at the cursor, else the toolbar. */
function focusTools(): boolean {
  const bar =
    document.querySelector(".floating [role=toolbar]") ?? document.querySelector(".toolbar");
  bar?.querySelector<HTMLElement>("button:enabled")?.focus();
  return true;
}

/** Binds the catalogue's keys. Those that change the text only work from the text. */
export function useCommandKeys(context: EditorContext): void {
  useEffect(() => {
    const { view } = context.editor;
    const bound = allCommands().filter(hasKeys);
    const press = (keys: string) => () => {
      const isInText = document.activeElement === view.dom;
      const reaches = ({ group }: Command) =>
        isInText || ["view", "review", "document"].includes(group);
      const matching = bound.filter((each) => each.keys === keys && reaches(each));
      const isMeant = (command: Command) => command.claimsKeys?.(context) ?? true;
      const command = matching.find((each) => isMeant(each) && isEnabled(each, context));
      command?.run(context);
      // The browser has its own bold, italic and underline, which would go behind our back.
      return !!command || matching.some(({ group }) => group === "mark");
    };
    const handle = keydownHandler({
      ...Object.fromEntries(bound.map(({ keys = "" }) => [keys, press(keys)])),
      "Alt-F10": focusTools,
    });
    function onKey(event: KeyboardEvent) {
      if (!(event.ctrlKey || event.metaKey || event.altKey) || event.isComposing) return;
      if ((event.target as Element).closest("[role=dialog], [role=menu]")) return;
      if (handle(view, event)) event.preventDefault();
    }
    addEventListener("keydown", onKey, true);
    return () => removeEventListener("keydown", onKey, true);
  }, [context]);
}
