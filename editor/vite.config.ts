import { defineConfig, type Plugin, type Rolldown } from "vite";

const WORKER = "service-worker";
/** The script of published sites, which the server writes into their pages. */
const SITE = "site";
/** These are large: a PDF's preview needs the server, and few documents have formulas or code. */
const ON_DEMAND = /\/((Pdf)?Preview\.tsx|ui\/pdf\/.*|typeset\.ts|lexing\.ts)$/;
const moduleId = (path: string) => decodeURIComponent(new URL(path, import.meta.url).pathname);
const ENTRY = moduleId("src/app/main.tsx");
const DOCUMENT_PAGE = moduleId("src/app/document/DocumentPage.tsx");
const EDITOR_LIBRARIES = /\/node_modules\/(yjs|@tiptap|prosemirror-)/;
const ICON_INDEX = /\/lucide-react\.m?js$/;
const ICON_IMPORT = /import \{[^}]*\} from "lucide-react"/g;
const ICON_EXPORT = /export \{ ([^}]*) \} from ['"]\.\/(icons\/[^'"]+)/g;
const MAIN_FONTS = /-latin-wght-[^/]*\.woff2$/;

/**
 * Libraries call these as they load, which would keep code that nothing uses. Where the result is
 * not read, the call can go: `__name` only names a function of Radix's, and `buildCommand` makes
 * ProseMirror's own undo, which Yjs replaces.
 */
const CALLED_FOR_NOTHING = ["__name", "buildCommand"];

/** The same for four declarations in lib0, which would keep its whole library of schemas. */
const pureDeclarations: Plugin = {
  name: "pure-declarations",
  transform: {
    filter: { id: /\/lib0\/dom\.js$/ },
    handler: (code) => code.replaceAll("= $.$custom(", () => "= /* @__PURE__ */ $.$custom("),
  },
};

/** Tells the service worker what to keep ahead of time. The rest is kept once it has been used. */
function offlineFiles(): Plugin {
  return {
    name: "offline-files",
    enforce: "post",
    generateBundle(_options, bundle) {
      const chunks = Object.values(bundle)
        .filter((each) => each.type === "chunk")
        .filter(({ name }) => name !== SITE);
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

const needsEditor = (id: string, graph: Rolldown.ChunkingContext) =>
  [...importedBy(id, graph)].some((each) => EDITOR_LIBRARIES.test(each));

/** Lists all that a visitor can come to load without ever needing the editor's libraries. */
function usedWithoutEditor(graph: Rolldown.ChunkingContext): Set<string> {
  const found = new Set([ENTRY]);
  for (const id of found) {
    const { importedIds = [], dynamicallyImportedIds = [] } = graph.getModuleInfo(id) ?? {};
    const onDemand = dynamicallyImportedIds.filter((each) => !needsEditor(each, graph));
    for (const each of [...importedIds, ...onDemand]) found.add(each);
  }
  return found;
}

/**
 * Lists the icons that none of these modules names. All icons come through one index, so by its
 * imports alone a module would seem to need those of every other.
 */
function iconsUnusedBy(modules: string[], graph: Rolldown.ChunkingContext): string[] {
  const codeOf = (id: string) => graph.getModuleInfo(id)?.code ?? "";
  const imports = modules.flatMap((id) => codeOf(id).match(ICON_IMPORT) ?? []);
  const used = new Set(imports.join().match(/\w+/g));
  const index = modules.find((id) => ICON_INDEX.test(id)) as string;
  const exported = [...codeOf(index).matchAll(ICON_EXPORT)];
  const unused = exported.filter(
    ([, names = ""]) => !names.split(/,? ?default as /).some((name) => used.has(name)),
  );
  return unused.map(([, , file]) => index.replace(/[^/]*$/, file as string));
}

/**
 * Gives the chunk of each module that is needed to open a document. Left to themselves, these
 * modules make some thirty files, which compress badly. What only a document needs stays apart, so
 * that the list of documents does not wait for it.
 */
function firstLoadChunks(graph: Rolldown.ChunkingContext): Map<string, string> {
  const chunks = new Map<string, string>();
  const shared = usedWithoutEditor(graph);
  for (const id of importedBy(DOCUMENT_PAGE, graph))
    chunks.set(id, shared.has(id) ? "common" : "editor");
  for (const id of importedBy(ENTRY, graph)) chunks.set(id, "shell");
  for (const id of iconsUnusedBy([...chunks.keys()], graph)) chunks.set(id, "icons");
  chunks.delete(ENTRY);
  chunks.delete(DOCUMENT_PAGE);
  return chunks;
}

let plannedChunks: Map<string, string> | undefined;

/** Has each build plan its chunks anew, since `watch` keeps this module from one to the next. */
const replanChunks: Plugin = {
  name: "replan-chunks",
  buildStart() {
    plannedChunks = undefined;
  },
};

function firstLoadChunk(id: string, graph: Rolldown.ChunkingContext): string | null {
  plannedChunks ??= firstLoadChunks(graph);
  return plannedChunks.get(id) ?? null;
}

export default defineConfig({
  plugins: [offlineFiles(), earlyEditor(), replanChunks, pureDeclarations],
  build: {
    outDir: "../server/coscribe/http/static",
    emptyOutDir: true,
    license: { fileName: "assets/licences.md" },
    // The budget is on the compressed first load, and a browser test holds it.
    chunkSizeWarningLimit: 1000,
    reportCompressedSize: false,
    rolldownOptions: {
      input: {
        index: "index.html",
        [WORKER]: "src/app/worker/serviceWorker.ts",
        [SITE]: "src/features/publishing/site/main.ts",
      },
      treeshake: { manualPureFunctions: CALLED_FOR_NOTHING },
      output: {
        codeSplitting: {
          groups: [{ name: firstLoadChunk, includeDependenciesRecursively: false }],
        },
        entryFileNames: ({ name }) =>
          [WORKER, SITE].includes(name) ? "[name].js" : "assets/[name]-[hash].js",
      },
      // Libraries mark their files "use client", which means nothing without server rendering.
      checks: { moduleLevelDirective: false },
    },
  },
});
