import { type EditorContext, oncePer } from "../../core/context";
import { Store } from "../../state/store";

/** Whether the outline shows beside this editor. */
export const outlineOpenOf = oncePer((_context: EditorContext) => new Store(false));
