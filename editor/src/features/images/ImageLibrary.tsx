import type { Editor } from "@tiptap/core";
import { api } from "../../api/api";
import { type StoredImage, storedImages } from "../../api/images";
import { documentsAmong } from "../../api/library";
import { Dialog } from "../../ui/Dialog";
import { LoadFailure } from "../../ui/LoadFailure";
import { useLoaded } from "../../ui/useLoaded";
import { useWords } from "./words";

interface Props {
  editor: Editor;
  onPick: (image: StoredImage) => void;
  onClose: () => void;
}

async function titledImages() {
  const { images } = await storedImages();
  const documents = await documentsAmong(images.map(({ document_id }) => document_id));
  const titles = new Map(documents.map(({ id, title }) => [id, title]));
  return images.map((image) => ({ image, title: titles.get(image.document_id) ?? "" }));
}

/** Shows the images of all the documents that this person may read. */
export default function ImageLibrary({ editor, onPick, onClose }: Props) {
  const words = useWords();
  const labels = words.images;
  const [loaded, reload] = useLoaded(["images"], titledImages);

  function pick(image: StoredImage) {
    onPick(image);
    onClose();
  }

  return (
    <Dialog title={labels.library} onClose={onClose} onClosed={() => editor.view.focus()}>
      {loaded.state === "loading" && <p className="quiet">{words.loading}</p>}
      <LoadFailure of={loaded} onRetry={reload} />
      {loaded.state === "ready" && loaded.value.length === 0 && (
        <p className="quiet">{labels.emptyLibrary}</p>
      )}
      {loaded.state === "ready" && (
        <div className="image-library">
          {loaded.value.map(({ image, title }, index) => (
            <button key={image.document_id + image.src} type="button" onClick={() => pick(image)}>
              <img
                src={api.imageUrl(image.document_id, image.src)}
                alt={`${labels.image} ${index + 1}`}
                loading="lazy"
              />
              <small>{title}</small>
            </button>
          ))}
        </div>
      )}
    </Dialog>
  );
}
