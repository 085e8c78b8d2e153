import { Suspense, useEffect } from "react";
import { useEditorState } from "../../core/editing/useEditorState";
import type { ContextProps } from "../../core/registry/editorFeature";
import { useStore } from "../../state/store";
import { lazyPart } from "../../ui/upgrade";
import { ImageBar } from "./ImageBar";
import { library, selectedImage } from "./imageEditing";

const ImageLibrary = lazyPart(() => import("./ImageLibrary"));

const closeLibrary = () => library.set(null);

export function ImageTools({ context: { editor } }: ContextProps) {
  const onPick = useStore(library);
  const isSelected = useEditorState(
    editor,
    () => editor.isEditable && selectedImage(editor.state) !== null,
  );
  useEffect(() => closeLibrary, []);

  return (
    <Suspense>
      {isSelected && !onPick && <ImageBar editor={editor} />}
      {onPick && <ImageLibrary editor={editor} onPick={onPick} onClose={closeLibrary} />}
    </Suspense>
  );
}
