/** Tells those who work on a document that it is a page of a published site. */

import type { EditorFeature } from "../../core/registry/editorFeature";
import { PublicBadge } from "./PublicBadge";

export const feature: EditorFeature = { slots: { barStart: PublicBadge } };
