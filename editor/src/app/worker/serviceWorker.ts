/**
 * Gives the application, and the images already seen, when the server does not.
 * A new build's worker waits for the open tabs to close, so they keep their scripts. Meanwhile the
 * old worker serves the new build too.
 */

declare const self: ServiceWorkerGlobalScope;
/** Set by the build: its first script, and the files that every feature needs. */
declare const BUILD: { entry: string; files: string[] };

const { entry, files } = BUILD;
const PREFIX = "build.";
const CACHE = PREFIX + entry;
const PATIENCE_MS = 3000;

self.addEventListener("install", (event) => event.waitUntil(install()));
self.addEventListener("activate", (event) => event.waitUntil(activate()));
self.addEventListener("message", (event) =>
  event.waitUntil(builds().then(([newest = CACHE]) => keep(event.data, newest))),
);

self.addEventListener("fetch", (event) => {
  const { request } = event;
  const { pathname } = new URL(request.url);
  if (request.method !== "GET") return;
  // A published site is not the application, however slow or absent the server is.
  if (pathname.startsWith("/s/")) return;
  if (pathname.startsWith("/assets/")) event.respondWith(file(request));
  else if (request.destination === "image") event.respondWith(image(request));
  else if (request.mode === "navigate" && !pathname.startsWith("/api/")) {
    event.respondWith(page(request));
  }
});

async function install(): Promise<void> {
  const index = await fetch("/");
  if (!(await index.clone().text()).includes(entry)) throw new Error("The build has changed.");
  await keep(files, CACHE);
  await (await caches.open(CACHE)).put("/", index);
}

async function activate(): Promise<void> {
  for (const name of await builds()) {
    if (name !== CACHE && !self.registration.installing) await caches.delete(name);
  }
  await self.clients.claim();
}

/** Lists the caches of the builds, newest first. */
const builds = async () => (await caches.keys()).filter((it) => it.startsWith(PREFIX)).reverse();

/**
 * Gives the page of the newest build that has one. A build has its page only once it has all its
 * files.
 */
async function keptPage(): Promise<Response | undefined> {
  for (const cacheName of await builds()) {
    const index = await caches.match("/", { cacheName });
    if (index) return index;
  }
}

/**
 * Stores the files that a cache lacks. They are fetched one at a time, to leave the connection to
 * the page.
 */
async function keep(paths: string[], cacheName: string): Promise<void> {
  const cache = await caches.open(cacheName);
  for (const path of paths)
    if (!(await cache.match(path, { ignoreVary: true }))) await cache.add(path);
}

const kept = (request: RequestInfo) => caches.match(request, { ignoreVary: true });

async function file(request: Request): Promise<Response> {
  return (await kept(request)) ?? fetch(request);
}

/**
 * Gives the server's reply, or else the kept one. A 5xx counts as no reply, since a proxy answers
 * for a server that is down.
 */
async function serverElseKept(
  request: Request,
  find: () => Promise<Response | undefined>,
): Promise<Response> {
  const reply = await fetch(request).catch(() => Response.error());
  return reply.type === "error" || reply.status >= 500 ? ((await find()) ?? reply) : reply;
}

/**
 * Answers for an image. The page is what keeps them, for the account that is signed in and no
 * other.
 */
const image = (request: Request) => serverElseKept(request, () => kept(request));

/**
 * Gives the server's page if it answers in time, so that no old build stays, and else the kept one.
 */
function page(request: Request): Promise<Response> {
  return new Promise((resolve, reject) => {
    serverElseKept(request, keptPage).then(resolve, reject);
    setTimeout(() => keptPage().then((index) => index && resolve(index)), PATIENCE_MS);
  });
}

export type {};
