/** The first page is left to open before anything is fetched for later. */
const DELAY_MS = 2000;

/** Has the service worker keep the application, and each of its files that this page has used. */
export function installWorker(): void {
  const workers = navigator.serviceWorker as ServiceWorkerContainer | undefined;
  if (!workers) return;
  async function install(container: ServiceWorkerContainer) {
    await container.register("/service-worker.js");
    const used = new Set<string>();
    const keep = (files: string[]) => container.controller?.postMessage(files);
    container.addEventListener("controllerchange", () => keep([...used]));
    new PerformanceObserver((entries) => {
      const paths = entries.getEntries().map(({ name }) => new URL(name).pathname);
      const files = paths.filter((path) => path.startsWith("/assets/"));
      for (const file of files) used.add(file);
      if (files.length > 0) keep(files);
    }).observe({ type: "resource", buffered: true });
  }
  const warn = (error: unknown) => console.warn("Coscribe will not open offline.", error);
  setTimeout(() => install(workers).catch(warn), DELAY_MS);
}
