/** The features of a document's page. They load with it. */

import type { EditorFeature } from "../../core/registry/editorFeature";

/**
 * Each of these folders has a `feature` file. A new feature adds its line here.
 *
 * The order is that of their components in each slot, and of their plugins at each stage.
 */
const FOLDERS = [
  "review",
  "comments",
  "chat",
  "recovered",
  "suggesting",
  "handles",
  "bubble",
  "slash",
  "find",
  "tree",
  "outline",
  "footnotes",
  "links",
  "typography",
  "images",
  "files",
  "clipboard",
  "source",
  "versions",
  "sharing",
  "publishing",
  "template",
  "export",
  "palette",
  "importing",
  "library",
  "search",
  "trash",
];

const FILES = import.meta.glob<EditorFeature>("../../features/*/feature.{ts,tsx}", {
  eager: true,
  import: "feature",
});

function featureIn(folder: string): EditorFeature {
  const file = `../../features/${folder}/feature`;
  const feature = FILES[`${file}.ts`] ?? FILES[`${file}.tsx`];
  if (!feature) throw new Error(`features/${folder} has no feature file.`);
  return feature;
}

export const EDITOR_FEATURES: EditorFeature[] = FOLDERS.map(featureIn);
