/** Which files travel in one request. */

import { MOST_BYTES, type PickedFile } from "../../api/request";
import { IMAGES, WITH_IMAGES } from "./formats";

const MOST_FILES = 1000;
/** More would make one long request, with no progress to show. */
const MOST_TEXTS_TOGETHER = 20;
/** A part's headers count towards the limit too. */
const BYTES_AROUND = 1000;

export interface Batch {
  documents: PickedFile[];
  images: PickedFile[];
}

const endsIn =
  (suffixes: string[]) =>
  ({ path }: PickedFile) =>
    suffixes.some((each) => path.toLowerCase().endsWith(each));
const isImage = endsIn(IMAGES);
const mayShowImages = endsIn(WITH_IMAGES);

/**
 * Groups files into requests. Each document goes alone, but for the images that Markdown and HTML
 * may show.
 */
export async function batchesOf(
  files: PickedFile[],
): Promise<{ batches: Batch[]; unused: PickedFile[] }> {
  const images = files.filter(isImage);
  const documents = files.filter((file) => !isImage(file));
  const texts = new Set(
    images.length > 0
      ? documents.filter((each) => mayShowImages(each) && each.file.size <= MOST_BYTES)
      : [],
  );
  const batches = documents
    .filter((each) => !texts.has(each))
    .map((each): Batch => ({ documents: [each], images: [] }));
  const together = [...texts, ...images];
  if (texts.size <= MOST_TEXTS_TOGETHER && fitting(together).length === together.length) {
    if (texts.size > 0) batches.push({ documents: [...texts], images });
  } else {
    const named = images.map((image) => ({ image, name: skeleton(image.file.name) }));
    for (const text of texts) {
      const content = skeleton(await text.file.text());
      const shown = named.filter(({ name }) => content.includes(name)).map(({ image }) => image);
      batches.push({
        documents: [text],
        images: fitting([text, ...meant(text, content, shown)]).slice(1),
      });
    }
  }
  const sent = new Set(batches.flatMap((each) => each.images));
  return { batches, unused: images.filter((image) => !sent.has(image)) };
}

/** Gives what is left of a path however it is escaped or encoded. */
const skeleton = (text: string) =>
  text
    .normalize()
    .toLowerCase()
    .replace(/%[\da-f]{2}|&#?\w+;|[^a-z\d./]/g, "");

/** Gives the path from a text's folder to a file. */
function pathFrom(text: PickedFile, { path }: PickedFile): string {
  const from = text.path.split("/").slice(0, -1);
  const to = path.split("/");
  const differs = from.findIndex((name, depth) => name !== to[depth]);
  const shared = differs < 0 ? from.length : differs;
  return "../".repeat(from.length - shared) + to.slice(shared).join("/");
}

/** Of several images with one name, keeps those whose path the text writes, if it writes any. */
function meant(text: PickedFile, content: string, images: PickedFile[]): PickedFile[] {
  const written = images.filter((image) => {
    const path = skeleton(pathFrom(text, image));
    return content.replaceAll(`../${path}`, "").includes(path);
  });
  const names = new Set(written.map(({ file }) => file.name));
  return images.filter((image) => written.includes(image) || !names.has(image.file.name));
}

/** Gives as many as one request takes. The server names each image that a document then lacks. */
function fitting(files: PickedFile[]): PickedFile[] {
  let room = MOST_BYTES + BYTES_AROUND;
  return files
    .filter(({ file }) => {
      const fits = file.size + BYTES_AROUND <= room;
      if (fits) room -= file.size + BYTES_AROUND;
      return fits;
    })
    .slice(0, MOST_FILES);
}
