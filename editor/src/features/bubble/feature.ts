/** The tools that float at the cursor. */

import type { EditorFeature } from "../../core/registry/editorFeature";
import { Bubble } from "./Bubble";

export const feature: EditorFeature = { slots: { inPage: Bubble } };
