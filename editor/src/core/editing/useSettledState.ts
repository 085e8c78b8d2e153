import type { Editor } from "@tiptap/core";
import type { EditorState } from "@tiptap/pm/state";
import { useEffect, useState } from "react";

const PAUSE_MS = 250;
const LONGEST_WAIT_MS = 2000;

/** Gives the editor's state at each pause in the typing, for work that grows with the document. */
export function useSettledState(editor: Editor): EditorState {
  const [state, setState] = useState(editor.state);
  useEffect(() => {
    let timer: number | undefined;
    let deadline: number | undefined;
    function wait() {
      clearTimeout(timer);
      deadline ??= Date.now() + LONGEST_WAIT_MS;
      timer = setTimeout(
        () => {
          deadline = undefined;
          setState(editor.state);
        },
        Math.min(PAUSE_MS, deadline - Date.now()),
      );
    }
    editor.on("transaction", wait);
    return () => {
      editor.off("transaction", wait);
      clearTimeout(timer);
    };
  }, [editor]);
  return state;
}
