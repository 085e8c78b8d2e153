/** The images in pasted HTML get their bytes from wherever the clipboard says that they are. */

import { fromBase64, fromHexString } from "lib0/buffer";
import { type Crop, ifCutting } from "../images/cropping";
import type { Images } from "../images/images";
import { cropOf } from "./foreign/concealed";
import { all } from "./foreign/dom";
import { words } from "./words";

const DATA = /^data:(image\/[\w.+-]+)[^,]*?(;base64)?,/i;
const LOCAL = /^(file|blob|cid):/i;

interface Picture {
  file: File;
  crop: Crop | undefined;
}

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

/**
 * Reads the pictures of a paste from Word. Word's HTML names files on this computer, which no page
 * may read. Its RTF holds them.
 */
function picturesIn(rtf: string): (Picture | undefined)[] {
  // Each is followed by a stand-in for old readers.
  const pictures = rtf.replace(/\\nonshppict\s*\{\\pict/g, "").split("{\\pict");
  return pictures.slice(1).map((picture) => {
    const kind = /\\(png|jpeg)blip/.exec(picture.slice(0, 5000))?.[1];
    const start = picture.search(kind === "png" ? /89504e47/i : /(?<=[\s}])ffd8ff/i);
    if (!kind || start < 0) return undefined;
    const hex = picture.slice(start, picture.indexOf("}", start)).replace(/\s/g, "");
    const file = new File([fromHexString(hex)], words().images.image, { type: `image/${kind}` });
    return { file, crop: cropIn(picture.slice(0, start)) };
  });
}

/** RTF gives each cut as a length of the picture at its "goal" size. */
function cropIn(properties: string): Crop | undefined {
  const length = (word: string) => Number(RegExp(`\\\\${word}(\\d+)`).exec(properties)?.[1] ?? 0);
  const share = (cut: string, whole: string) => length(cut) && length(cut) / length(whole);
  return ifCutting({
    left: share("piccropl", "picwgoal"),
    top: share("piccropt", "pichgoal"),
    right: share("piccropr", "picwgoal"),
    bottom: share("piccropb", "pichgoal"),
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
    const picture = pictures.length === local.length ? pictures[local.indexOf(image)] : undefined;
    const isCopy = document_id !== images.documentId && /^[\w-]+$/.test(document_id);
    const origin = decoded(src) ?? picture?.file ?? (isCopy && { document_id, src });
    const crop = picture?.crop ?? cropOf(image);
    const part = `${JSON.stringify(crop)} ${src}`;
    if (origin && !claimed.has(part)) claimed.set(part, images.expect(origin, crop));
    // A path on this computer is nobody else's business.
    const next = claimed.get(part) ?? (LOCAL.test(src) ? (src.split(/[/\\]/).at(-1) ?? "") : src);
    if (next === src) continue;
    image.setAttribute("src", next);
    if (attrs) image.dataset.attrs = attrs.replace(JSON.stringify(src), () => JSON.stringify(next));
  }
  return claimed.size > 0;
}
