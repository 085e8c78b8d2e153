/** Holds the features of a document's page, so that the core can use them without naming one. */

import type { EditorFeature } from "./editorFeature";

let registered: readonly EditorFeature[] = [];

/** The application calls this once, before it shows a document. */
export function registerEditorFeatures(features: readonly EditorFeature[]): void {
  registered = features;
}

export const editorFeatures = (): readonly EditorFeature[] => registered;
