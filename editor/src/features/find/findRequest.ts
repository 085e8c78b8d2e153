import { type EditorContext, oncePer } from "../../core/context";
import { Store } from "../../state/store";

/** What the find bar was opened for, or null while it is closed. A new value focuses it again. */
export const findRequestOf = oncePer(
  (_context: EditorContext) => new Store<{ replacing: boolean } | null>(null),
);
