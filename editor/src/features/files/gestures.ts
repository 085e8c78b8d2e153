import type { Editor } from "@tiptap/core";
import { Plugin, Selection } from "@tiptap/pm/state";
import type { OpenDocument } from "../../core/context";
import { reportMissingPart } from "../../ui/upgrade";
import { addImages, isImage } from "../images/imageEditing";
import { HeldSelection } from "./heldSelection";

/** Keeps and links the files that are dropped or pasted. Images alone are left to their feature. */
export function fileGestures(opened: OpenDocument, editor: Editor): Plugin {
  const holdsOthers = (data: DataTransfer | null): data is DataTransfer =>
    ![...(data?.files ?? [])].every(isImage);

  function take({ files }: DataTransfer): true {
    const held = new HeldSelection(editor);
    const others = [...files].filter((file) => !isImage(file));
    addImages(editor.view, [...files].filter(isImage));
    import("./linking").then(
      ({ keepAndLink }) => keepAndLink(opened, held, others),
      reportMissingPart,
    );
    return true;
  }

  return new Plugin({
    props: {
      handlePaste(_view, { clipboardData }) {
        const isText = clipboardData?.types.includes("text/html");
        return !isText && holdsOthers(clipboardData) && take(clipboardData);
      },
      handleDrop(view, { dataTransfer, clientX, clientY }) {
        const place = view.posAtCoords({ left: clientX, top: clientY });
        if (view.dragging || !place || !holdsOthers(dataTransfer)) return false;
        const { tr, doc } = view.state;
        view.dispatch(tr.setSelection(Selection.near(doc.resolve(place.pos))));
        view.focus();
        return take(dataTransfer);
      },
    },
  });
}
