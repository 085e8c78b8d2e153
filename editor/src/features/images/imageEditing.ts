import { type Command, type EditorState, NodeSelection, Selection } from "@tiptap/pm/state";
import type { EditorView } from "@tiptap/pm/view";
import type { StoredImage } from "../../api/images";
import { sizeOf } from "../../core/editing/changeMap";
import { isFigure } from "../../core/editing/figures";
import { isA, nodeType } from "../../core/schema/types";
import { Store } from "../../state/store";
import { notify } from "../../ui/notices";
import { pickFiles } from "../../ui/pickFiles";
import { imagesOf } from "./images";
import { words } from "./words";

/** Some systems give these no type. */
const UNTYPED = /\.(heic|heif|avif|webp|svg|tiff?)$/i;
const NARROWEST = 32;
/** A step of the keys or the buttons, as a part of the text's width. */
const STEP = 0.1;

/** While the stored images are on show, what to do with the one that is chosen. */
export const library = new Store<((image: StoredImage) => void) | null>(null);
export const pickImages = (onPick: (files: File[]) => void) =>
  pickFiles("image/*,.heic,.heif", (files) => onPick(onlyImages(files)));

export const isImage = (file: File) => file.type.startsWith("image/") || UNTYPED.test(file.name);

/** Says which files are left out. */
export function onlyImages(files: File[]): File[] {
  const images = files.filter(isImage);
  const lines = files.filter((file) => !images.includes(file)).map((file) => file.name);
  if (lines.length > 0) notify({ tone: "warning", title: words().images.onlyImages, lines });
  return images;
}

export function selectedImage({ selection }: EditorState): NodeSelection | null {
  return selection instanceof NodeSelection && isA(selection.node, "image") ? selection : null;
}

/** Inserts images. Within a line of text they join it, and anywhere else each is a figure. */
export function addImages(
  view: EditorView,
  origins: (File | StoredImage)[],
  tr = view.state.tr,
): void {
  if (origins.length === 0 || view.isDestroyed) return;
  const { schema } = view.state;
  const images = imagesOf(view.state);
  const added = origins.map((origin) =>
    nodeType(schema, "image").create({ src: images.expect(origin) }),
  );
  const { $to } = tr.selection;
  const { parent, parentOffset } = $to;
  const paragraph = nodeType(schema, "paragraph");
  if (isA(parent, "paragraph") && 0 < parentOffset && parentOffset < parent.content.size) {
    tr.insert($to.pos, added);
  } else {
    const figures = added.map((image) => paragraph.create(null, image));
    const beside = () => (parentOffset === 0 ? $to.before() : $to.after());
    const pos = parent.isTextblock ? beside() : $to.pos;
    // Typing beside a figure would make it part of a line, so the cursor goes under it.
    const end = pos + sizeOf(figures);
    const next = tr.doc.resolve(pos).nodeAfter;
    const hasLine = next?.isTextblock && !isFigure(next);
    tr.insert(pos, hasLine ? figures : [...figures, paragraph.create()]);
    tr.setSelection(Selection.near(tr.doc.resolve(end)));
  }
  images.provider.history.asOneStep(() => view.dispatch(tr.scrollIntoView()));
}

/** Returns what replaces the selected image, even if the selection has moved by then. */
export function replacing(state: EditorState): (origin: File | StoredImage | undefined) => void {
  const images = imagesOf(state);
  const selected = selectedImage(state);
  if (!selected) return () => {};
  const { src } = selected.node.attrs;
  const rank = images.placesOf(src).indexOf(selected.from);
  return (origin) => origin && images.store(src, origin, rank);
}

export function replaceWithFile(state: EditorState): void {
  const replace = replacing(state);
  pickImages(([file]) => replace(file));
}

export const setImage =
  (name: "alt" | "title" | "width", value: string | number | null): Command =>
  (state, dispatch) => {
    const selected = selectedImage(state);
    if (selected) dispatch?.(state.tr.setNodeAttribute(selected.from, name, value));
    return selected !== null;
  };

/** Gives the width that the image shown in `frame` may take, nearest to the one wanted. */
export function fitting(frame: Element, width: number): number {
  const line = frame.closest("p, h1, h2, h3, h4, h5, h6") as HTMLElement;
  // A cell grows with its image.
  const room = line.closest("div[data-type=table]") ?? line;
  return Math.round(Math.max(NARROWEST, Math.min(width, room.clientWidth)));
}

export const resizeImage =
  (steps: 1 | -1): Command =>
  (state, dispatch, view) => {
    const selected = selectedImage(state);
    const frame = selected && (view?.nodeDOM(selected.from) as Element | null);
    const shown = frame?.querySelector("img")?.width;
    if (!frame || !shown) return selected !== null;
    const step = STEP * fitting(frame, Number.POSITIVE_INFINITY);
    return setImage("width", fitting(frame, shown + steps * step))(state, dispatch);
  };
