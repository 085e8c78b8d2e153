/** The layers of `src/`, from the top. A layer may import only those that come after it. */
const LAYERS = ["app", "features", "core", "sync", "api", "ui", "i18n", "state"];

const inFolders = (names) => `^src/(${names.join("|")})/`;

const downwardOnly = LAYERS.slice(1).map((layer, index) => ({
  name: `${layer}-imports-only-lower-layers`,
  severity: "error",
  from: { path: inFolders([layer]) },
  to: { path: inFolders(LAYERS.slice(0, index + 1)) },
}));

/** @type {import("dependency-cruiser").IConfiguration} */
export default {
  forbidden: [
    ...downwardOnly,
    {
      name: "every-module-is-in-a-layer",
      severity: "error",
      from: {},
      to: { path: "^src/", pathNot: inFolders(LAYERS) },
    },
    {
      name: "no-cycle-of-files",
      severity: "error",
      from: {},
      to: { circular: true },
    },
    {
      name: "no-cycle-of-features",
      scope: "folder",
      severity: "error",
      from: { path: "^src/features/[^/]+$" },
      to: { circular: true },
    },
    {
      name: "sub-folders-of-a-feature-are-its-own",
      comment: "The rule above would not see a cycle that entered a feature by a sub-folder.",
      severity: "error",
      from: { path: "^src/features/([^/]+)/" },
      to: { path: "^src/features/[^/]+/[^/]+/", pathNot: "^src/features/$1/" },
    },
    {
      name: "every-import-resolves",
      comment: "An import that is not resolved would escape the other rules.",
      severity: "error",
      from: {},
      to: { couldNotResolve: true },
    },
  ],
  options: {
    // Imports of types count too, though the compiler erases them.
    tsPreCompilationDeps: true,
    exclude: "node_modules",
    enhancedResolveOptions: {
      exportsFields: ["exports"],
      conditionNames: ["import", "browser", "default", "types"],
    },
  },
};
