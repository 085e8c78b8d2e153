/** The menu of blocks that a typed slash opens. */

import type { EditorFeature } from "../../core/registry/editorFeature";
import { SlashMenu } from "./SlashMenu";
import { slashQuery } from "./slashQuery";

export const feature: EditorFeature = {
  plugins: () => ({ decorations: [slashQuery()] }),
  slots: { inPage: SlashMenu },
};
