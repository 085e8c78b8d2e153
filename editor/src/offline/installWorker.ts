/** The first page is left to open before anything is fetched for later. */
const DELAY_MS = 2000;

/** Has the service worker keep the application, and each of its files that this page has used. */
export function installWorker(): void {
  const workers = navigator.serviceWorker as ServiceWorkerContainer | undefined;
  if (!workers) return;
  async function install(container: ServiceWorkerContainer) {
    await container.register("/service-worker.js");
    const { active } = await container.ready;
    new PerformanceObserver((entries) => {
      const used = entries.getEntries().map(({ name }) => new URL(name).pathname);
      const files = used.filter((path) => path.startsWith("/assets/"));
      if (files.length > 0) (container.controller ?? active)?.postMessage(files);
    }).observe({ type: "resource", buffered: true });
  }
  const warn = (error: unknown) => console.warn("Coscribe will not open offline.", error);
  setTimeout(() => install(workers).catch(warn), DELAY_MS);
}
