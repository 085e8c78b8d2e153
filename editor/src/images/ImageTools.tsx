import type { Editor } from "@tiptap/core";
import { useEditorState } from "@tiptap/react";
import { Suspense, useEffect } from "react";
import type { StoredImage } from "../api/images";
import { Store, useStore } from "../shell/store";
import { lazyPart } from "../shell/upgrade";
import { selectedImage } from "./imageEditing";

const ImageBar = lazyPart(() => import("./ImageBar"));
const ImageLibrary = lazyPart(() => import("./ImageLibrary"));

/** While the stored images are on show, what to do with the one that is chosen. */
export const library = new Store<((image: StoredImage) => void) | null>(null);
const closeLibrary = () => library.set(null);

export function ImageTools({ editor }: { editor: Editor }) {
  const onPick = useStore(library);
  const isSelected = useEditorState({
    editor,
    selector: () => editor.isEditable && selectedImage(editor.state) !== null,
  });
  useEffect(() => closeLibrary, []);

  return (
    <Suspense>
      {isSelected && !onPick && <ImageBar editor={editor} />}
      {onPick && <ImageLibrary editor={editor} onPick={onPick} onClose={closeLibrary} />}
    </Suspense>
  );
}
