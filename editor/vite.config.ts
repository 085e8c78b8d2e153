import { defineConfig, type Plugin, type Rolldown } from "vite";

const WORKER = "service-worker";
/** These are large: the PDF preview needs the server, and few documents have formulas or code. */
const ON_DEMAND = /\/(Preview\.tsx|typeset\.ts|lexing\.ts)$/;
const MAIN_FONTS = /-latin-wght-[^/]*\.woff2$/;

/** Tells the service worker what to keep ahead of time. The rest is kept once it has been used. */
function offlineFiles(): Plugin {
  return {
    name: "offline-files",
    enforce: "post",
    generateBundle(_options, bundle) {
      const chunks = Object.values(bundle).filter((each) => each.type === "chunk");
      const worker = bundle[`${WORKER}.js`] as Rolldown.OutputChunk;
      const files = new Set(Object.keys(bundle).filter((name) => MAIN_FONTS.test(name)));
      const add = (name: string) => {
        const file = bundle[name];
        if (!file || files.has(name)) return;
        files.add(name);
        if (file.type !== "chunk") return;
        for (const each of [...file.imports, ...(file.viteMetadata?.importedCss ?? [])]) add(each);
      };
      for (const chunk of chunks) {
        const own = chunk.moduleIds.filter((id) => /\/editor\/src\//.test(id));
        const isNeeded = own.length > 0 && !own.some((id) => ON_DEMAND.test(id));
        if (isNeeded && chunk !== worker) add(chunk.fileName);
      }
      const entry = chunks.find((chunk) => chunk.isEntry && chunk !== worker)?.fileName;
      const build = { entry, files: [...files].map((name) => `/${name}`) };
      worker.code = `const BUILD=${JSON.stringify(build)};${worker.code}`;
    },
  };
}

/** Nearly every visit opens a document, so its script travels beside the first one. */
function earlyEditor(): Plugin {
  return {
    name: "early-editor",
    transformIndexHtml(_html, { bundle = {}, chunk: entry }) {
      const chunks = Object.values(bundle).filter((each) => each.type === "chunk");
      const page = chunks.find(({ name }) => name === "DocumentPage") as Rolldown.OutputChunk;
      return [page.fileName, ...page.imports]
        .filter((file) => file !== entry?.fileName && !entry?.imports.includes(file))
        .map((file) => ({
          tag: "link",
          attrs: { rel: "modulepreload", crossorigin: true, href: `/${file}` },
          injectTo: "head",
        }));
    },
  };
}

export default defineConfig({
  plugins: [offlineFiles(), earlyEditor()],
  build: {
    outDir: "../server/coscribe/web/static",
    emptyOutDir: true,
    license: { fileName: "assets/licences.md" },
    // The budget is on the compressed first load, and a browser test holds it.
    chunkSizeWarningLimit: 1000,
    reportCompressedSize: false,
    rolldownOptions: {
      input: { index: "index.html", [WORKER]: "src/worker/serviceWorker.ts" },
      output: {
        entryFileNames: ({ name }) => (name === WORKER ? "[name].js" : "assets/[name]-[hash].js"),
      },
      // Libraries mark their files "use client", which means nothing without server rendering.
      checks: { moduleLevelDirective: false },
    },
  },
});
