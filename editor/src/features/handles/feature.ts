/** Moving, duplicating and deleting whole blocks, by their handle or by keys. */

import type { EditorFeature } from "../../core/registry/editorFeature";
import { BlockHandle } from "./BlockHandle";
import { BLOCK_COMMANDS } from "./commands";

export const feature: EditorFeature = { commands: BLOCK_COMMANDS, slots: { inPage: BlockHandle } };
