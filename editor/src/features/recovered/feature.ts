/** Offers back the text that a person typed in a passage that is gone. */

import type { EditorFeature } from "../../core/registry/editorFeature";
import { RecoveredBanner } from "./RecoveredBanner";

export const feature: EditorFeature = { slots: { banners: RecoveredBanner } };
