/** Word processors copy a picture whole, and only say which part of it their page shows. */

/** The share of a picture that is cut from each side, from 0 to 1. */
export interface Crop {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

const JPEG_QUALITY = 0.92;
/** In pixels. A crop is rounded inward, unless it misses a whole pixel by no more than this. */
const SLACK = 0.05;

/** Returns the crop, or nothing if it cuts nothing. */
export function ifCutting(crop: Crop): Crop | undefined {
  return Object.values(crop).some((share) => share > 0) ? crop : undefined;
}

/**
 * Returns a file of the part that is shown. If the picture cannot be redrawn, the file is empty,
 * so that the server refuses it and what was cropped out is never sent.
 */
export async function cropped(file: File, crop: Crop): Promise<File> {
  try {
    const part = await redrawn(file, crop);
    return new File([part], file.name, { type: part.type });
  } catch (error) {
    console.warn("A picture cannot be cropped.", error);
    return new File([], file.name, { type: file.type });
  }
}

async function redrawn(file: File, crop: Crop): Promise<Blob> {
  const cut = (share: number, length: number) => Math.max(Math.ceil(share * length - SLACK), 0);
  const whole = await createImageBitmap(file);
  const left = cut(crop.left, whole.width);
  const top = cut(crop.top, whole.height);
  const width = whole.width - left - cut(crop.right, whole.width);
  const height = whole.height - top - cut(crop.bottom, whole.height);
  const canvas = new OffscreenCanvas(width, height);
  canvas.getContext("2d")?.drawImage(whole, -left, -top);
  whole.close();
  const type = file.type === "image/jpeg" ? file.type : "image/png";
  return canvas.convertToBlob({ type, quality: JPEG_QUALITY });
}
