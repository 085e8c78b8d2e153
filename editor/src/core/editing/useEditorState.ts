import type { Editor } from "@tiptap/core";
import { equalityDeep } from "lib0/function";
import { useCallback, useRef, useSyncExternalStore } from "react";

/**
 * Gives what `select` reads from the editor, and draws the component again when that changes.
 * The value must be plain data, since it is compared with the last one by its content.
 */
export function useEditorState<Value>(editor: Editor | null, select: () => Value): Value {
  const last = useRef<Value>(undefined as Value);
  const subscribe = useCallback(
    (onChange: () => void) => {
      // The editor emits "update" alone when it stops being editable.
      editor?.on("transaction", onChange).on("update", onChange);
      return () => editor?.off("transaction", onChange).off("update", onChange);
    },
    [editor],
  );
  return useSyncExternalStore(subscribe, () => {
    const value = select();
    if (!equalityDeep(value, last.current)) last.current = value;
    return last.current;
  });
}
