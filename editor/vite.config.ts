import { defineConfig, type Plugin, type Rolldown } from "vite";

const WORKER = "service-worker";
/** These are large: the PDF preview needs the server, and few documents have formulas or code. */
const ON_DEMAND = /\/(Preview\.tsx|typeset\.ts|lexing\.ts)$/;
const moduleId = (path: string) => decodeURIComponent(new URL(path, import.meta.url).pathname);
const ENTRY = moduleId("src/app/main.tsx");
const DOCUMENT_PAGE = moduleId("src/app/document/DocumentPage.tsx");
const EDITOR_LIBRARIES = /\/node_modules\/(yjs|@tiptap|prosemirror-)/;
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

/** Lists a module and all that it imports, at any depth, short of what is loaded on demand. */
function importedBy(root: string, graph: Rolldown.ChunkingContext): Set<string> {
  const found = new Set([root]);
  for (const id of found) {
    for (const imported of graph.getModuleInfo(id)?.importedIds ?? []) found.add(imported);
  }
  return found;
}

/**
 * Names the chunk of a module that is needed to open a document. Left to themselves, these modules
 * make some thirty files, which compress badly. Those that need the editor's libraries stay apart,
 * so that the list of documents does not wait for them.
 */
function firstLoadChunk(id: string, graph: Rolldown.ChunkingContext): string | null {
  if (id === ENTRY || id === DOCUMENT_PAGE) return null;
  if (importedBy(ENTRY, graph).has(id)) return "shell";
  if (!importedBy(DOCUMENT_PAGE, graph).has(id)) return null;
  const needsEditor = [...importedBy(id, graph)].some((each) => EDITOR_LIBRARIES.test(each));
  return needsEditor ? "editor" : "common";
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
      input: { index: "index.html", [WORKER]: "src/app/worker/serviceWorker.ts" },
      output: {
        codeSplitting: {
          groups: [{ name: firstLoadChunk, includeDependenciesRecursively: false }],
        },
        entryFileNames: ({ name }) => (name === WORKER ? "[name].js" : "assets/[name]-[hash].js"),
      },
      // Libraries mark their files "use client", which means nothing without server rendering.
      checks: { moduleLevelDirective: false },
    },
  },
});
