import type { StoredImage } from "../../api/images";

/** A file, an image of another document, or an address on the web. */
export type Origin = File | StoredImage | string;

/** An image on its way to the server. */
export interface Transfer {
  origin: Origin;
  state: "waiting" | "sending" | "failed";
  /** The part of a file that has gone. */
  progress: number;
  error?: unknown;
  /** Which of the images that have this `src` it replaces. Without it, they all get it. */
  replaces?: number;
}
