import type { Origin } from "../../api/imports";
import { type EditorContext, oncePer } from "../../core/context";
import { Store } from "../../state/store";

/** The file that the document was imported from. It is null until the server has named one. */
export const originOf = oncePer((_context: EditorContext) => new Store<Origin | null>(null));
