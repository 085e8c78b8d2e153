import { Plugin, Selection } from "@tiptap/pm/state";
import { addImages, onlyImages, replacing, selectedImage } from "./imageEditing";

export const imageGestures = () =>
  new Plugin({
    props: {
      handlePaste(view, { clipboardData }) {
        const files = [...(clipboardData?.files ?? [])];
        // Word processors add a picture of the text that was copied; the text is what is meant.
        const isText =
          clipboardData?.types.includes("text/html") && clipboardData.getData("text").trim();
        if (files.length === 0 || isText) return false;
        const { state } = view;
        if (selectedImage(state) && files.length === 1) replacing(state)(onlyImages(files)[0]);
        else addImages(view, onlyImages(files), state.tr.deleteSelection());
        return true;
      },
      handleDrop(view, { dataTransfer, clientX, clientY }) {
        const files = [...(dataTransfer?.files ?? [])];
        const place = view.posAtCoords({ left: clientX, top: clientY });
        if (files.length === 0 || view.dragging || !place) return false;
        const { tr, doc } = view.state;
        view.dispatch(tr.setSelection(Selection.near(doc.resolve(place.pos))));
        addImages(view, onlyImages(files));
        view.focus();
        return true;
      },
    },
  });
