import { Plugin, Selection } from "@tiptap/pm/state";
import type { EditorView } from "@tiptap/pm/view";
import { api } from "../api/api";
import { words } from "../i18n/language";
import { nodeType } from "../schema/types";
import { notify, notifyError } from "../shell/notices";

/** Uploads each file, then places it at the cursor. The server says which are no images. */
export async function addImages(view: EditorView, documentId: string, files: File[]) {
  for (const file of files) {
    const done = notify({ tone: "busy", title: words().page.uploading(file.name), lines: [] });
    try {
      const { src } = await api.uploadImage(documentId, file);
      if (view.isDestroyed) return;
      const { tr, schema, selection } = view.state;
      const image = nodeType(schema, "image").create({ src });
      const { $to } = selection;
      const pos = $to.parent.type.spec.code ? $to.after() : $to.pos;
      view.dispatch(tr.replaceRangeWith(pos, pos, image).scrollIntoView());
    } catch (error) {
      notifyError(words().page.uploadFailed(file.name), error);
    } finally {
      done();
    }
  }
}

export const imageUploads = (documentId: string) =>
  new Plugin({
    props: {
      handlePaste(view, { clipboardData }) {
        const files = [...(clipboardData?.files ?? [])];
        // Word processors add a picture of the text that was copied; the text is what is meant.
        const isText = clipboardData?.types.includes("text/html") && clipboardData.getData("text");
        if (files.length === 0 || isText) return false;
        view.dispatch(view.state.tr.deleteSelection());
        void addImages(view, documentId, files);
        return true;
      },
      handleDrop(view, { dataTransfer, clientX, clientY }) {
        const files = [...(dataTransfer?.files ?? [])];
        const place = view.posAtCoords({ left: clientX, top: clientY });
        if (files.length === 0 || view.dragging || !place) return false;
        const { tr, doc } = view.state;
        view.dispatch(tr.setSelection(Selection.near(doc.resolve(place.pos))));
        void addImages(view, documentId, files);
        return true;
      },
    },
  });
