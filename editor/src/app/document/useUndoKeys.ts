import type { Editor } from "@tiptap/core";
import { useEffect } from "react";
import { isVersionShown } from "../../features/versions/versionAddress";
import type { Provider } from "../../sync/provider";
import type { SyncStatus } from "../../sync/status";
import { isTextBox } from "../../ui/text/textBox";

function direction(event: KeyboardEvent): "undo" | "redo" | null {
  if (!(event.ctrlKey || event.metaKey) || event.altKey) return null;
  // On a keyboard with no Latin letters, shortcuts go by the place of the key.
  const letter = /^[a-z]$/i.test(event.key) ? event.key : event.code.replace("Key", "");
  if (letter.toLowerCase() === "z") return event.shiftKey ? "redo" : "undo";
  return letter.toLowerCase() === "y" && event.ctrlKey ? "redo" : null;
}

/**
 * A text box keeps its own undo, unless it is the chat's and empty. So do a dialog and the source.
 * A box within the text is part of the document. So is a field or a setting, as long as it reaches
 * the server.
 */
function hasOwnUndo(target: Element, { save }: SyncStatus): boolean {
  if (target.closest("[role=dialog], .source-view")) return true;
  if (target.matches("[data-field], .setting *")) return save !== "saved" && save !== "saving";
  if (!isTextBox(target) || target.closest(".ProseMirror")) return false;
  return target.value !== "" || !target.matches("[data-undoes-document]");
}

/** Ctrl+Z and redo act on the document, from anywhere in its window but a box with its own undo. */
export function useUndoKeys(editor: Editor | null, { history, status }: Provider): void {
  useEffect(() => {
    function onKey(event: KeyboardEvent) {
      const wanted = direction(event);
      if (!wanted || isVersionShown() || hasOwnUndo(event.target as Element, status.get())) return;
      event.preventDefault();
      if (editor?.view.editable) history.travel(wanted);
    }
    addEventListener("keydown", onKey, true);
    return () => removeEventListener("keydown", onKey, true);
  }, [editor, history, status]);
}
