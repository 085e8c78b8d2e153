import { defineConfig } from "vite";

export default defineConfig({
  build: {
    outDir: "../server/coscribe/web/static",
    emptyOutDir: true,
    license: { fileName: "assets/licences.md" },
    // The budget is on the compressed first load, and a browser test holds it.
    chunkSizeWarningLimit: 1000,
    reportCompressedSize: false,
    // Libraries mark their files "use client", which means nothing without server rendering.
    rolldownOptions: { checks: { moduleLevelDirective: false } },
  },
});
