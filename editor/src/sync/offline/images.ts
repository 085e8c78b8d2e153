/** The images that one account has seen, which the service worker gives when the server cannot. */

const PREFIX = "images.";
const IMAGE_PATH = /^\/api\/documents\/[\w-]+\/assets$/;

/** Browsers give caches to secure pages alone. */
const storage = globalThis.caches as CacheStorage | undefined;

const warn = (error: unknown) => console.warn("Images are not kept for use offline.", error);

/** Drops any other account's images. Returns the function that stops keeping this one's. */
export function keepImagesFor(accountId: string): () => void {
  const life = new AbortController();
  const seen = new Set<string>();
  async function keep({ target }: Event) {
    if (!(target instanceof HTMLImageElement) || seen.has(target.src)) return;
    if (!IMAGE_PATH.test(new URL(target.src).pathname)) return;
    seen.add(target.src);
    const cache = await storage?.open(PREFIX + accountId);
    if (!(await cache?.match(target.src))) await cache?.add(target.src);
  }
  void forgetImages(accountId);
  const options = { capture: true, signal: life.signal };
  document.addEventListener("load", (event) => keep(event).catch(warn), options);
  return () => life.abort();
}

export async function forgetImages(exceptAccountId = ""): Promise<void> {
  for (const name of (await storage?.keys().catch(warn)) ?? []) {
    if (name.startsWith(PREFIX) && name !== PREFIX + exceptAccountId) await storage?.delete(name);
  }
}

export async function forgetImagesOf(accountId: string, documentId: string): Promise<void> {
  const cache = await storage?.open(PREFIX + accountId).catch(warn);
  for (const image of (await cache?.keys()) ?? []) {
    if (image.url.includes(`/documents/${documentId}/`)) await cache?.delete(image);
  }
}
