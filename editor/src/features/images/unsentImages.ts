import { uuidv4 } from "lib0/random";
import { isOutOfReach } from "../../api/request";
import { type Files, Unsent } from "../../core/offline/unsent";
import { Problem } from "../../i18n/problem";
import type { Store } from "../../state/store";
import type { Provider } from "../../sync/provider";
import type { Origin, Transfer } from "./transfer";

/** What sends a document's images to the server. */
interface Sender {
  readonly documentId: string;
  readonly provider: Provider;
  readonly transfers: Store<ReadonlyMap<string, Transfer>>;
  placesOf(src: string): number[];
  store(src: string, origin: Origin, replaces?: number): void;
}

/** Says which image a kept file is for. `key` names the file. */
interface Kept {
  key: string;
  src: string;
  replaces?: number;
}

/**
 * Keeps the files that have not reached the server, so that they outlast a reload, and sends them
 * again when the server returns. It goes on until the returned function is called.
 */
export function keepUnsentImages(images: Sender): () => void {
  const { transfers, provider } = images;
  const unsent = new Unsent<Kept[]>("images", () => images.documentId);
  const keys = new WeakMap<File, string>();

  function keep() {
    const kept: Kept[] = [];
    const files = new Map<string, File>();
    for (const [src, { origin, replaces }] of transfers.get()) {
      if (!(origin instanceof File) || images.placesOf(src).length === 0) continue;
      const key = keys.get(origin) ?? uuidv4();
      keys.set(origin, key);
      kept.push({ key, src, replaces });
      files.set(key, origin);
    }
    unsent.keep(kept.length > 0 ? kept : null, files);
  }

  function restore(left: Kept[], files: Files) {
    const all = new Map(transfers.get());
    for (const { key, src, replaces } of left) {
      const origin = files.get(key);
      if (!(origin instanceof File)) continue;
      keys.set(origin, key);
      const error = new Problem("offline");
      all.set(src, { origin, replaces, state: "failed", progress: 0, error });
    }
    transfers.set(all);
    resume();
  }

  function resume() {
    const { writable, save } = provider.status.get();
    if (!writable || save === "offline") return;
    for (const [src, { origin, replaces, error }] of transfers.get()) {
      if (isOutOfReach(error)) images.store(src, origin, replaces);
    }
  }

  // A new image's transfer starts while it is being drawn, before the text is known to hold it.
  const keepSoon = () => queueMicrotask(keep);
  const endings = [
    unsent.open(restore),
    transfers.subscribe(keepSoon),
    provider.standing.subscribe(resume),
  ];
  return () => {
    for (const end of endings) end();
  };
}
