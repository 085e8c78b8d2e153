/** The images in pasted HTML get their bytes from wherever the clipboard says that they are. */

import { fromBase64, fromHexString } from "lib0/buffer";
import { words } from "../i18n/language";
import type { Images } from "../images/images";
import { all } from "./foreign/dom";

const DATA = /^data:(image\/[\w.+-]+)[^,]*?(;base64)?,/i;
const LOCAL = /^(file|blob|cid):/i;

function decoded(address: string): File | undefined {
  const [head, type, isBase64] = DATA.exec(address) ?? [];
  if (!head) return undefined;
  try {
    const text = decodeURIComponent(address.slice(head.length));
    const bytes = isBase64 ? fromBase64(text) : text;
    return new File([bytes], words().images.image, { type });
  } catch {
    return undefined; // It keeps its address, and shows as missing.
  }
}

/** Word's HTML names files on this computer, which no page may read. Its RTF holds them. */
function picturesIn(rtf: string): (File | undefined)[] {
  // Each is followed by a stand-in for old readers.
  const pictures = rtf.replace(/\\nonshppict\s*\{\\pict/g, "").split("{\\pict");
  return pictures.slice(1).map((picture) => {
    const kind = /\\(png|jpeg)blip/.exec(picture.slice(0, 5000))?.[1];
    const start = picture.search(kind === "png" ? /89504e47/i : /(?<=[\s}])ffd8ff/i);
    if (!kind || start < 0) return undefined;
    const hex = picture.slice(start, picture.indexOf("}", start)).replace(/\s/g, "");
    return new File([fromHexString(hex)], words().images.image, { type: `image/${kind}` });
  });
}

/** Returns whether any image will have to travel. */
export function claimImages(roots: ParentNode[], images: Images, rtf: () => string): boolean {
  const found = roots.flatMap((root) => all(root, "img[src]"));
  const local = found.filter((image) => LOCAL.test(image.getAttribute("src") as string));
  const pictures = local.length > 0 ? picturesIn(rtf()) : [];
  const claimed = new Map<string, string>();
  for (const image of found) {
    const src = image.getAttribute("src") as string;
    const { document: document_id = images.documentId, attrs } = image.dataset;
    const picture = pictures.length === local.length && pictures[local.indexOf(image)];
    const isCopy = document_id !== images.documentId && /^[\w-]+$/.test(document_id);
    const origin = decoded(src) ?? (picture || (isCopy && { document_id, src }));
    if (origin && !claimed.has(src)) claimed.set(src, images.expect(origin));
    // A path on this computer is nobody else's business.
    const next = claimed.get(src) ?? (LOCAL.test(src) ? (src.split(/[/\\]/).at(-1) ?? "") : src);
    if (next === src) continue;
    image.setAttribute("src", next);
    if (attrs) image.dataset.attrs = attrs.replace(JSON.stringify(src), () => JSON.stringify(next));
  }
  return claimed.size > 0;
}
