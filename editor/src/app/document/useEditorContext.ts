import type { Editor } from "@tiptap/core";
import { useEffect, useMemo } from "react";
import type { EditorContext, OpenDocument } from "../../core/context";
import { editorFeatures } from "../../core/registry/editorRegistry";
import { Store } from "../../state/store";

/**
 * Gives the editor context once there is an editor, and runs the features for as long as it lasts.
 */
export function useEditorContext(
  opened: OpenDocument,
  editor: Editor | null,
): EditorContext | null {
  const context = useMemo(
    () => editor && { ...opened, editor, overlay: new Store<string | null>(null) },
    [opened, editor],
  );
  useEffect(() => {
    if (!context) return;
    const stops = editorFeatures().map((feature) => feature.start?.(context));
    return () => {
      for (const stop of stops) stop?.();
    };
  }, [context]);
  return context;
}
